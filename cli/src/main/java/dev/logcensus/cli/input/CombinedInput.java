package dev.logcensus.cli.input;

import dev.logcensus.cli.console.CommandFailure;
import dev.logcensus.cli.console.Console;
import dev.logcensus.cli.logs.RecentEvents;
import dev.logcensus.internal.report.ReportText;
import dev.logcensus.internal.snapshot.MergeResult;
import dev.logcensus.internal.snapshot.Part;
import dev.logcensus.internal.snapshot.Snapshot;
import dev.logcensus.internal.snapshot.SnapshotCandidate;
import dev.logcensus.internal.snapshot.SnapshotFiles;
import dev.logcensus.internal.snapshot.SnapshotSelection;
import dev.logcensus.internal.snapshot.TimeRange;
import dev.logcensus.internal.summary.Window;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.LongPredicate;
import org.jspecify.annotations.Nullable;

/** Reads any number of files, folders and JVMs as one input, without counting any event twice. */
public final class CombinedInput implements Input {
  /**
   * Computes a result from the selected snapshots. It may be called again if the files change
   * meanwhile.
   */
  public interface SelectionHandler<T> {
    T apply(SnapshotSelection selection) throws IOException;
  }

  /** Connecting takes time, which must not turn "--since 5m" into more than five minutes. */
  private static final long START_UP_MILLIS = 10_000;

  private final long opened = System.currentTimeMillis();
  private final String name;
  private final FileTargets files;
  private final @Nullable LogInput logs;
  private final List<JvmInput> jvms;
  private final TimeRange range;
  private final Set<String> noted = new HashSet<>();

  CombinedInput(
      String name,
      FileTargets files,
      @Nullable LogInput logs,
      List<JvmInput> jvms,
      TimeRange range) {
    this.name = name;
    this.files = files;
    this.logs = logs;
    this.jvms = jvms;
    this.range = range;
  }

  @Override
  public String name() {
    return logs != null && logs.isInDoubt() ? name + " (NOT READ RIGHT)" : name;
  }

  @Override
  public Window defaultWindow() {
    return hasOnlyJvms() && range.equals(TimeRange.ALL) ? Window.MINUTE : Window.ALL;
  }

  @Override
  public Snapshot read(Window window) {
    return merge(window, end -> true).snapshot();
  }

  @Override
  public void follow() {
    if (logs != null) {
      logs.follow();
    }
  }

  /** Makes log files give a snapshot for each stretch of time, as a chart needs. */
  public void keepTimeSeries() {
    if (logs != null) {
      logs.keepTimeSeries();
    }
  }

  /** Shows the events of log files to {@code recent} as they are read. */
  void keep(RecentEvents recent) {
    if (logs != null) {
      logs.keep(recent);
    }
  }

  /** Returns the sum of the snapshots whose end, in epoch milliseconds, is accepted. */
  public MergeResult merge(Window window, LongPredicate ends) {
    return select(window, ends, SnapshotSelection::merge);
  }

  /**
   * Selects snapshots and passes them to {@code use}, for callers that need more than the sum. For
   * files, a window is the last stretch of time that they cover.
   */
  public <T> T select(Window window, LongPredicate ends, SelectionHandler<T> use) {
    List<SnapshotCandidate> live = new ArrayList<>();
    jvms.forEach(jvm -> live.add(SnapshotCandidate.of(jvm.name(), jvm.read(liveWindow(window)))));
    try {
      live.addAll(files.pipedSnapshots);
      if (logs != null) {
        live.addAll(logs.read(window, ends, live.isEmpty() && files.snapshots.isEmpty()));
      }
      return SnapshotFiles.read(
          files.snapshots,
          saved -> {
            if (window != Window.ALL || LogInput.cutsByTime(range, ends)) {
              saved.forEach(CombinedInput::requireTimes);
            }
            List<SnapshotCandidate> all = new ArrayList<>(saved);
            all.addAll(live);
            List<SnapshotCandidate> wanted =
                all.stream().filter(it -> ends.test(it.toMillis())).toList();
            SnapshotSelection selection = SnapshotSelection.of(wanted, narrow(window, wanted));
            if (selection.counted().isEmpty()) {
              throw noneInRange(all);
            }
            selection.overlaps().forEach(this::noteOverlap);
            return use.apply(selection);
          });
    } catch (IOException e) {
      throw CommandFailure.input(String.valueOf(e.getMessage()));
    }
  }

  @Override
  public void close() {
    jvms.forEach(JvmInput::close);
    try {
      if (logs != null) {
        logs.close();
      }
    } catch (IOException e) {
      // They were only read, so nothing is lost.
    }
  }

  /** A JVM has only its windows, so --since picks the shortest that is long enough. */
  private Window liveWindow(Window asked) {
    long age = Math.max(0, opened - Math.max(0, range.sinceMillis())) - START_UP_MILLIS;
    return Window.EACH.stream()
        .filter(window -> window == asked || window.millis() >= age)
        .findFirst()
        .orElse(asked);
  }

  private boolean hasOnlyJvms() {
    return logs == null && files.snapshots.isEmpty() && files.pipedSnapshots.isEmpty();
  }

  private TimeRange narrow(Window window, List<SnapshotCandidate> all) {
    if (hasOnlyJvms()) {
      if (range.untilMillis() != TimeRange.ALL.untilMillis()) {
        note("--until was not applied to %s: a JVM's windows all end now.".formatted(name));
      }
      return TimeRange.ALL;
    }
    if (window == Window.ALL) {
      return range;
    }
    long end = Math.min(range.untilMillis(), latest(all));
    return new TimeRange(Math.max(range.sinceMillis(), end - window.millis()), range.untilMillis());
  }

  private static void requireTimes(SnapshotCandidate saved) {
    if (!saved.parts().stream().allMatch(Part::hasTimes)) {
      throw CommandFailure.input(
          saved.name() + " was made from a log without times, so it cannot be cut by time.");
    }
  }

  private CommandFailure noneInRange(List<SnapshotCandidate> all) {
    long earliest = all.stream().mapToLong(SnapshotCandidate::fromMillis).min().orElse(0);
    return CommandFailure.input(
        "no snapshot of %s is in the time asked for. They run from %s to %s."
            .formatted(name, Instant.ofEpochMilli(earliest), Instant.ofEpochMilli(latest(all))));
  }

  private void noteOverlap(SnapshotCandidate leftOut) {
    note(
        "left out %s, which partly overlaps another input. Up to %s of its events are missing."
            .formatted(leftOut.name(), ReportText.number(leftOut.total().events())));
  }

  private void note(String message) {
    if (noted.add(message)) {
      Console.note(message);
    }
  }

  private static long latest(List<SnapshotCandidate> all) {
    return all.stream().mapToLong(SnapshotCandidate::toMillis).max().orElse(0);
  }
}
