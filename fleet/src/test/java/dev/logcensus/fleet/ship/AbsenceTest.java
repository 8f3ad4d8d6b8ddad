package dev.logcensus.fleet.ship;

import static org.assertj.core.api.Assertions.assertThat;

import dev.logcensus.fleet.Samples;
import dev.logcensus.internal.rules.SnapshotSettings;
import dev.logcensus.internal.snapshot.Merger;
import dev.logcensus.internal.snapshot.SnapshotFile;
import dev.logcensus.internal.snapshot.SnapshotFiles;
import dev.logcensus.internal.snapshot.SnapshotFolder;
import dev.logcensus.internal.snapshot.SnapshotSelection;
import dev.logcensus.internal.snapshot.Source;
import dev.logcensus.internal.snapshot.TimeRange;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A shipper that is away while the JVM goes on writing and merging its files. */
class AbsenceTest {
  private static final long MINUTE = 60_000;

  @TempDir Path folder;
  @TempDir Path state;
  private final List<String> warnings = new ArrayList<>();
  private final Merger fleet = new Merger();
  private long minute;
  private long pieces;

  /** Past the merges into ten minutes, hours and days; the last two with a run that has ended. */
  @ParameterizedTest
  @CsvSource({"1, 1, 75", "2, 15, 480", "2, 180, 4500"})
  void everyEventArrivesOnce(long laterRun, int minutesOfAFile, int minutesAway)
      throws IOException {
    log(1, 1, 3);
    ship();
    log(1, 1, 2);
    log(laterRun, minutesOfAFile, minutesAway / minutesOfAFile);
    assertThat(stored().overlaps()).isEmpty();

    ship();

    assertThat(fleet.snapshot().summary().totals().sum().events()).isEqualTo(10 * pieces);
    assertThat(warnings).isEmpty();

    jvm(laterRun).tidy(now() + MINUTE, () -> false);
    assertThat(stored().duplicates()).as("the files that waited").isEmpty();
  }

  private void log(long run, int minutesOfAFile, int files) throws IOException {
    for (int file = 0; file < files; file++) {
      minute += minutesOfAFile;
      Merger interval = new Merger();
      interval.add(Samples.file(run, pieces, ++pieces, now()));
      jvm(run).write(interval);
      jvm(run).tidy(now(), () -> false);
    }
  }

  private void ship() throws IOException {
    try (Outbox outbox = new Outbox(folder, state, warnings::add)) {
      outbox.fill(now());
      for (Path copy : outbox.waiting()) {
        assertThat(fleet.add(SnapshotFile.read(copy))).isEqualTo(Merger.Outcome.COUNTED);
        Files.delete(copy);
      }
    }
  }

  private SnapshotFolder jvm(long run) {
    var settings =
        new SnapshotSettings(folder, Duration.ofMinutes(1), Duration.ofDays(31), 256 << 20);
    return new SnapshotFolder(settings, new Source("shop", "shop-" + run, run), false);
  }

  private long now() {
    return Samples.NOW + minute * MINUTE;
  }

  private SnapshotSelection stored() throws IOException {
    return SnapshotFiles.merge(List.of(folder), TimeRange.ALL).selection();
  }
}
