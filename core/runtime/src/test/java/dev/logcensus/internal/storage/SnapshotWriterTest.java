package dev.logcensus.internal.storage;

import static dev.logcensus.internal.snapshot.Snapshots.events;
import static dev.logcensus.internal.snapshot.Snapshots.pieces;
import static org.assertj.core.api.Assertions.assertThat;

import dev.logcensus.internal.base.Faults;
import dev.logcensus.internal.engine.FakeTicker;
import dev.logcensus.internal.rules.SnapshotSettings;
import dev.logcensus.internal.snapshot.Snapshot;
import dev.logcensus.internal.snapshot.SnapshotFiles;
import dev.logcensus.internal.snapshot.SnapshotFolder;
import dev.logcensus.internal.snapshot.Source;
import dev.logcensus.internal.snapshot.TimeRange;
import dev.logcensus.internal.storage.SnapshotWriter.Interval;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SnapshotWriterTest {
  private final FakeTicker ticker = new FakeTicker();
  private final CompletableFuture<Void> hanging = new CompletableFuture<>();
  private final CompletableFuture<Void> answer = new CompletableFuture<>();
  private final AtomicInteger cuts = new AtomicInteger();

  @Test
  void aHungWriteHoldsUpNobodyPilesNothingUpAndShows(@TempDir Path path) throws IOException {
    var settings = new SnapshotSettings(path, Duration.ofMinutes(1), Duration.ofDays(1), 1 << 20);
    var folder = new SnapshotFolder(settings, new Source("shop", "a", 1), false);
    var writer =
        new SnapshotWriter(
            ticker,
            new Faults(),
            () -> {
              int piece = cuts.getAndIncrement();
              return new Interval(() -> slowly(piece), folder);
            });
    writer.open(settings, folder);
    writer.await(60_000);

    for (int minute = 0; minute < 100; minute++) {
      ticker.advance(60_000);
      writer.poll();
      hanging.join();
    }
    writer.flush(1);

    assertThat(cuts).hasValue(2);
    assertThat(writer.error()).isEqualTo(path + ": the disk has not answered for 5940 s");
    answer.complete(null);
    writer.await(60_000);
    assertThat(writer.error()).isEmpty();
    assertThat(events(SnapshotFiles.merge(List.of(path), TimeRange.ALL).snapshot())).isEqualTo(30);
  }

  private Snapshot slowly(int piece) {
    hanging.complete(null);
    answer.join();
    return pieces(1, piece, piece + 1L);
  }
}
