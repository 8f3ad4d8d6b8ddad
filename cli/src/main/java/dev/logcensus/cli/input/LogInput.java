package dev.logcensus.cli.input;

import dev.logcensus.cli.console.CommandFailure;
import dev.logcensus.cli.console.Console;
import dev.logcensus.cli.logs.LogFollower;
import dev.logcensus.cli.logs.LogSettings;
import dev.logcensus.cli.logs.Logs;
import dev.logcensus.cli.logs.RecentEvents;
import dev.logcensus.internal.snapshot.Part;
import dev.logcensus.internal.snapshot.Snapshot;
import dev.logcensus.internal.snapshot.SnapshotCandidate;
import dev.logcensus.internal.snapshot.Source;
import dev.logcensus.internal.snapshot.TimeRange;
import dev.logcensus.internal.summary.Figures;
import dev.logcensus.internal.summary.Summary;
import dev.logcensus.internal.summary.Window;
import java.io.Closeable;
import java.io.IOException;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.function.LongPredicate;
import org.jspecify.annotations.Nullable;

/** Reads the log files of an input into snapshots, when those are first asked for. */
final class LogInput implements Closeable {
  private final String name;
  private final FileTargets targets;
  private final LogSettings settings;
  private final TimeRange range;
  private final Reliance reliance;
  private boolean hasWarned;
  private boolean hasNotedClassPath;
  private boolean forChart;
  private boolean follows;
  private @Nullable RecentEvents recent;
  private @Nullable Logs logs;
  private @Nullable LogFollower follower;

  LogInput(
      String name, FileTargets targets, LogSettings settings, TimeRange range, Reliance reliance) {
    this.reliance = reliance;
    this.name = name;
    this.targets = targets;
    this.settings = settings;
    this.range = range;
  }

  void keepTimeSeries() {
    forChart = true;
  }

  void follow() {
    follows = true;
  }

  void keep(RecentEvents events) {
    recent = events;
  }

  /**
   * Returns the events in the range whose times are accepted. The first call decides which those
   * are, and for which window the snapshots are fine enough.
   *
   * @param isAlone whether there is no other input, so that finding nothing is a failure
   */
  List<SnapshotCandidate> read(Window window, LongPredicate accepts, boolean isAlone)
      throws IOException {
    if (logs == null) {
      long since = range.sinceMillis();
      long until = range.untilMillis();
      LongPredicate isWanted = millis -> millis >= since && millis < until && accepts.test(millis);
      logs = new Logs(settings, new Logs.Selection(window, forChart, isWanted, recent));
      follower = follows ? new LogFollower(logs) : null;
      if (!follows) {
        logs.read(targets.logs());
      }
    }
    if (follower != null) {
      follower.catchUp(targets.logs());
    }
    checkReading(logs);
    List<String> untimed = logs.untimed();
    boolean needsTimes = cutsByTime(range, accepts);
    if ((needsTimes || (window != Window.ALL && !follows)) && !untimed.isEmpty()) {
      throw CommandFailure.input(
          "no times were found in %s, so it cannot be cut by time. If it has times, give its layout as --pattern."
              .formatted(untimed.get(0)));
    }
    List<String> late = logs.datedAfterwards();
    if (needsTimes && !late.isEmpty()) {
      throw CommandFailure.input(
          "the times in %s have no full dates, and these were known only at its end, too late to cut it by time. Save it to a file, or use --window."
              .formatted(late.get(0)));
    }
    List<Snapshot> snapshots = logs.snapshots();
    if (snapshots.isEmpty() && isAlone) {
      return List.of(nothing(logs));
    }
    return snapshots.stream().map(snapshot -> SnapshotCandidate.of(name, snapshot)).toList();
  }

  /** Whether levels or messages were not read, so that the rows may be wrong. */
  boolean isInDoubt() {
    return logs != null && logs.doubt().isPresent();
  }

  /** Tells the user how the files were read, and fails if the command cannot rely on that. */
  private void checkReading(Logs read) {
    read.takeNotes().forEach(Console::note);
    if (read.foundOnlyOtherLayouts() && !follows) {
      throw CommandFailure.input("no line of " + name + " fits --pattern.");
    }
    Optional<String> doubt =
        reliance == Reliance.FILTERS_BY_LEVEL
            ? read.doubt().or(read::doubtAboutLevels)
            : read.doubt();
    if (doubt.isPresent() && reliance != Reliance.SHOWS) {
      throw CommandFailure.input(
          (reliance == Reliance.DECIDES
                  ? "this needs a log that was read right, but "
                  : "--level cannot be applied: ")
              + doubt.get());
    }
    if (doubt.isPresent() && !hasWarned) {
      hasWarned = true;
      Console.note("do not trust these rows: " + doubt.get());
    }
    if (read.foundNothingInCode() && !hasNotedClassPath) {
      hasNotedClassPath = true;
      Console.note(
          "--classpath has the code of no statement in %s. Check that it names the application's jars."
              .formatted(name));
    }
  }

  /** Whether the range or the test leaves out some times. */
  static boolean cutsByTime(TimeRange range, LongPredicate accepts) {
    return !range.equals(TimeRange.ALL)
        || accepts.test(Long.MIN_VALUE) != accepts.test(Long.MAX_VALUE);
  }

  @Override
  public void close() throws IOException {
    if (follower != null) {
      follower.close();
    }
    if (logs != null) {
      logs.close();
    }
  }

  /**
   * Handles an input without events. An empty log gives an empty ranking, as an idle JVM does, but
   * text without any event is an error.
   */
  private SnapshotCandidate nothing(Logs read) {
    Optional<TimeRange> span = read.span();
    if (span.isPresent() && !follows) {
      throw CommandFailure.input(
          "no event of %s is in the time asked for. They run from %s to %s."
              .formatted(
                  name,
                  Instant.ofEpochMilli(span.get().sinceMillis()),
                  Instant.ofEpochMilli(span.get().untilMillis())));
    }
    if (read.foundNoEventInText() && !follows) {
      throw CommandFailure.input(
          settings.pattern() == null
              ? "no log events were found in " + name + "."
              : "no line of " + name + " fits --pattern.");
    }
    long now =
        Math.max(
            range.sinceMillis(), Math.min(System.currentTimeMillis(), range.untilMillis() - 1));
    Part idle = new Part(new Source(name, name, 0), 0, 0, 0, now, now, Figures.ZERO);
    return SnapshotCandidate.of(name, new Snapshot(List.of(idle), new Summary()));
  }
}
