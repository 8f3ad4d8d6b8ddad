package dev.logcensus.fleet.batch;

import static org.assertj.core.api.Assertions.assertThat;

import dev.logcensus.internal.snapshot.Snapshot;
import dev.logcensus.internal.snapshot.SnapshotCodec;
import dev.logcensus.internal.statement.Level;
import dev.logcensus.internal.statement.Statement;
import dev.logcensus.internal.summary.Figures;
import dev.logcensus.internal.summary.Summary;
import java.io.IOException;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

class SizeLimitsTest {
  @Test
  void aHugeSnapshotFitsARecordAndKeepsItsTotals() throws IOException {
    Random random = new Random(1);
    Summary summary = new Summary(0.0001);
    for (int i = 0; i < 15_000; i++) {
      String noise =
          random.ints(120, 'a', 'z').mapToObj(Character::toString).collect(Collectors.joining());
      summary.add(
          Statement.literal("a", Level.INFO, noise, null), "other", new Figures(i + 1, 1, 1));
    }
    Snapshot huge = new Snapshot(List.of(), summary);
    assertThat(SnapshotCodec.encode(huge).length).isGreaterThan(SizeLimits.RECORD_BYTES);
    byte[] fitted = SizeLimits.encode(huge);
    assertThat(fitted.length).isLessThanOrEqualTo(SizeLimits.RECORD_BYTES);
    assertThat(SnapshotCodec.decode(fitted).summary().totals().sum())
        .isEqualTo(summary.totals().sum());
  }
}
