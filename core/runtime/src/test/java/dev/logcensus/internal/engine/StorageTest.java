package dev.logcensus.internal.engine;

import static dev.logcensus.internal.snapshot.Snapshots.events;
import static dev.logcensus.internal.statement.Level.ERROR;
import static dev.logcensus.internal.statement.Level.INFO;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.logcensus.internal.snapshot.Part;
import dev.logcensus.internal.snapshot.Snapshot;
import dev.logcensus.internal.snapshot.SnapshotFile;
import dev.logcensus.internal.snapshot.SnapshotFiles;
import dev.logcensus.internal.snapshot.Snapshots;
import dev.logcensus.internal.snapshot.TimeRange;
import dev.logcensus.internal.summary.FirstOccurrences.First;
import dev.logcensus.internal.summary.Summary;
import dev.logcensus.internal.summary.Window;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class StorageTest {
  private static final long TIMEOUT_MILLIS = 60_000;

  @TempDir Path folder;
  private final TestCensus census = new TestCensus();

  @Test
  void eachIntervalIsAFileThatSaysWhoAndWhenAlsoWhenIdle() throws IOException {
    rules("service: shop\ninstance: a\nsnapshots: {directory: out}");
    census.log("shop", INFO, "Tick", 7);
    pass(59_500);
    assertThat(folder.resolve("out")).isEmptyDirectory();
    pass(500);
    pass(60_000);
    census.log("shop", INFO, "x".repeat(20_000).intern(), 3);
    census.log("y".repeat(20_000), INFO, "Tick", 2);
    pass(60_000);

    List<Path> files = files("out");
    assertThat(files.get(0).getFileName().toString())
        .matches("shop_20270301T090000Z_20270301T090100Z_[0-9a-f]{16}_1\\.lcs");
    assertThat(files).hasSize(3);
    for (int i = 0; i < 3; i++) {
      Part part = SnapshotFile.read(files.get(i)).parts().get(0);
      assertThat(part.source().service() + part.source().instance()).isEqualTo("shopa");
      assertThat(part.sequence()).isEqualTo(i + 1);
      assertThat(part.total().events()).isEqualTo(List.of(7L, 0L, 5L).get(i));
    }
    assertThat(merge("out").parts()).hasSize(1);
    assertThat(merge("out").coveredMillis()).isEqualTo(180_000);
    assertThat(census.engine.snapshotError()).isEmpty();
  }

  @Test
  void aFailedWriteShowsAndItsEventsGoIntoTheNextFile() throws IOException {
    Path obstacle = Files.writeString(folder.resolve("out"), "");
    rules("snapshots: {directory: out}");
    assertThat(census.engine.snapshotError()).isEqualTo(obstacle + ": a file is in the way");
    for (int minute = 0; minute < 5; minute++) {
      census.log("shop", INFO, "Tick", 10);
      pass(60_000);
    }
    assertThat(census.engine.snapshotError()).isNotEmpty();

    Files.delete(obstacle);
    pass(60_000);

    assertThat(census.engine.snapshotError()).isEmpty();
    assertThat(files("out")).hasSize(1);
    assertThat(events(merge("out"))).isEqualTo(50);
    assertThat(census.engine.faults().count()).isZero();
  }

  @Test
  void movingOrTurningOffWritesTheLastInterval() throws IOException {
    rules("snapshots: {directory: a}");
    census.log("shop", INFO, "Tick", 3);
    rules("snapshots: {directory: b}");
    census.log("shop", INFO, "Tick", 5);
    rules("epsilon: 0.01");
    census.log("shop", INFO, "Tick", 100);
    pass(120_000);
    rules("snapshots: {directory: c}");
    census.log("shop", INFO, "Tick", 9);
    census.engine.storage().snapshots().flush(TIMEOUT_MILLIS);
    census.engine.storage().snapshots().flush(TIMEOUT_MILLIS);

    assertThat(events(merge("a"))).isEqualTo(3);
    assertThat(events(merge("b"))).isEqualTo(5);
    assertThat(events(merge("c"))).isEqualTo(9);
    assertThat(files("c")).hasSize(1);
  }

  @Test
  void withheldTextIsInNoFileEvenIfItWasCountedOrLeftUnwrittenBefore() throws IOException {
    Path obstacle = Files.writeString(folder.resolve("out"), "");
    rules("snapshots: {directory: out}\nbuiltText: local");
    census.log("shop", ERROR, new String("The secret is out".getBytes(UTF_8), UTF_8));
    pass(60_000);
    Files.delete(obstacle);
    rules("snapshots: {directory: out}\nbuiltText: withhold");
    census.log("shop", ERROR, new String("Another secret".getBytes(UTF_8), UTF_8));
    pass(60_000);

    Summary stored = merge("out").summary();
    assertThat(stored.rows())
        .singleElement()
        .extracting(row -> row.counted().events())
        .isEqualTo(2L);
    assertThat(stored.variants().of(stored.rows().get(0).statement())).isEmpty();
  }

  @Test
  void whatTheBaselineSawIsNotNew() throws IOException {
    SnapshotFile.write(folder.resolve("old.lcs"), Snapshots.pieces(1, 0, 1));
    rules("baseline: old.lcs");
    census.log("shop", INFO, "Tick");
    census.log("shop", INFO, "Tock");

    assertThat(newTemplates()).containsExactly("Tock");
    assertThat(census.engine.baselineError()).isEmpty();
  }

  @Test
  void anUnreadableBaselineShowsMakesNothingNewAndIsTriedAgain() throws IOException {
    rules("baseline: old.lcs");
    census.log("shop", INFO, "Tick");
    assertThat(newTemplates()).isEmpty();
    assertThat(census.engine.baselineError()).endsWith("old.lcs: no such file or folder");

    SnapshotFile.write(folder.resolve("old.lcs"), Snapshots.pieces(1, 0, 1));
    pass(60_000);
    census.log("shop", INFO, "Tock");

    assertThat(newTemplates()).containsExactly("Tock");
    assertThat(census.engine.baselineError()).isEmpty();
  }

  private List<String> newTemplates() {
    return census.engine.read(Window.ALL).summary().firsts().list().stream()
        .filter(First::isNew)
        .map(first -> first.statement().template())
        .toList();
  }

  private void rules(String yaml) {
    census.rules(folder, yaml).engine.reload();
    assertThat(census.engine.rulesError()).isEmpty();
    pass(0);
  }

  private void pass(long millis) {
    census.pass(millis);
    census.engine.storage().snapshots().await(TIMEOUT_MILLIS);
    census.engine.storage().awaitBaseline(TIMEOUT_MILLIS);
  }

  private List<Path> files(String name) throws IOException {
    try (Stream<Path> files = Files.list(folder.resolve(name))) {
      return files.sorted().toList();
    }
  }

  private Snapshot merge(String name) throws IOException {
    return SnapshotFiles.merge(List.of(folder.resolve(name)), TimeRange.ALL).snapshot();
  }
}
