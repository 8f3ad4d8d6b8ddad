package dev.logcensus.internal.report;

import static org.assertj.core.api.Assertions.assertThat;

import dev.logcensus.internal.statement.Level;
import dev.logcensus.internal.statement.Statement;
import dev.logcensus.internal.summary.BytesMeaning;
import dev.logcensus.internal.summary.Figures;
import dev.logcensus.internal.summary.Summary;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class VolumeTest {
  @ParameterizedTest
  @CsvSource({"WRITTEN, 10", "MIXED, 10", "MESSAGE, 1010"})
  void aStatementWithoutBytesIsUnwrittenUnlessNothingWasMeasured(
      BytesMeaning meaning, long written) {
    Summary summary = new Summary(0.001, meaning);
    summary.add(
        Statement.literal("shop", Level.INFO, "Sold", null), "other", new Figures(10, 400, 10));
    summary.add(
        Statement.literal("shop", Level.DEBUG, "Filtered", null),
        "other",
        new Figures(1000, 0, 1000));

    assertThat(Volume.total(summary).writtenEvents()).isEqualTo(written);
  }
}
