package dev.logcensus.internal.engine;

import static dev.logcensus.internal.statement.Level.INFO;
import static org.assertj.core.api.Assertions.assertThat;

import dev.logcensus.internal.snapshot.MergeResult;
import dev.logcensus.internal.snapshot.Part;
import dev.logcensus.internal.snapshot.SnapshotFileException;
import dev.logcensus.internal.snapshot.SnapshotFiles;
import dev.logcensus.internal.snapshot.TimeRange;
import dev.logcensus.testkit.Child;
import dev.logcensus.testkit.Jdk;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** For the long form, set {@code -Dkill.rounds=200} and any {@code -Dkill.seed}. */
class KillIT {
  private static final int EVENTS_IN_INTERVAL = 100;
  private static final long INTERVAL_MILLIS = Duration.ofHours(1).toMillis() / 2;

  @TempDir Path folder;

  /** Does nothing but write and compact, with no wait between, so that is where a kill lands. */
  public static final class Writer {
    private Writer() {}

    public static void main(String[] arguments) throws IOException {
      TestCensus census = new TestCensus();
      census.ticker.jump(Long.parseLong(arguments[2]) - census.ticker.wallMillis());
      census.rules(
          Files.createDirectory(Path.of(arguments[0], arguments[1])),
          "instance: %s\nsnapshots: {directory: ../common, interval: 30m, keep: 3650d}"
              .formatted(arguments[1]));
      for (int saved = 0; census.engine.snapshotError().isEmpty(); saved++) {
        System.out.println("saved " + saved);
        census.log("shop", INFO, "Tick", EVENTS_IN_INTERVAL);
        census.ticker.advance(INTERVAL_MILLIS);
        census.engine.work();
        census.engine.storage().snapshots().await(Long.MAX_VALUE);
      }
      System.err.println(census.engine.snapshotError());
    }
  }

  @Test
  void twoJvmsKilledAtRandomMomentsLeaveAReadableFolderAndLoseAtMostOneInterval()
      throws IOException {
    Random random = new Random(Long.getLong("kill.seed", 1));
    Map<String, Long> before = Map.of();
    long now = new FakeTicker().wallMillis();
    for (int round = 0; round < Integer.getInteger("kill.rounds", 2); round++) {
      try (Child a = start("a" + round, now);
          Child b = start("b" + round, now)) {
        a.awaitLine("saved " + (20 + random.nextInt(60)));
        b.awaitLine("saved 1");
        readWhileWritten("a" + round, a, before);
        kill(a);
        kill(b);

        MergeResult merged = merge();
        Map<String, Long> intervals = intervals(merged);
        assertThat(intervals).containsAllEntriesOf(before);
        assertThat(intervals.get("a" + round)).isBetween(saved(a), saved(a) + 1);
        assertThat(intervals.get("b" + round)).isBetween(saved(b), saved(b) + 1);
        before = intervals;
        now = merged.snapshot().toMillis();
      }
    }
    assertThat(merge().selection().counted()).anyMatch(file -> file.name().contains("_m"));
  }

  private void readWhileWritten(String name, Child writer, Map<String, Long> before)
      throws IOException {
    for (int read = 0; read < 3; read++) {
      long least = saved(writer);
      try {
        Map<String, Long> intervals = intervals(merge());
        assertThat(intervals).containsAllEntriesOf(before);
        assertThat(intervals.get(name)).isBetween(least, saved(writer) + 1);
      } catch (SnapshotFileException outrun) {
        // The writers' minute of grace passes in no time. Giving up is allowed; a wrong sum is not.
        assertThat(outrun).hasCauseInstanceOf(NoSuchFileException.class);
      }
    }
  }

  private Child start(String name, long now) {
    return Forks.java(Jdk.current(), Writer.class, folder, name, now);
  }

  private MergeResult merge() throws IOException {
    return SnapshotFiles.merge(List.of(folder.resolve("common")), TimeRange.ALL);
  }

  private static Map<String, Long> intervals(MergeResult merged) {
    Map<String, Long> intervals = new HashMap<>();
    for (Part part : merged.snapshot().parts()) {
      intervals.merge(
          part.source().instance(), part.total().events() / EVENTS_IN_INTERVAL, Long::sum);
    }
    assertThat(merged.selection().overlaps()).isEmpty();
    assertThat(merged.snapshot().summary().rows().get(0).counted().events())
        .isEqualTo(EVENTS_IN_INTERVAL * intervals.values().stream().mapToLong(n -> n).sum());
    return intervals;
  }

  private static long saved(Child writer) {
    return writer.out().lines().count() - 1;
  }

  private static void kill(Child writer) {
    ProcessHandle.of(writer.pid()).ifPresent(ProcessHandle::destroyForcibly);
    writer.awaitExit();
    assertThat(writer.err()).isEmpty();
  }
}
