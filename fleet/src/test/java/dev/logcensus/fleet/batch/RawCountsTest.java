package dev.logcensus.fleet.batch;

import static org.assertj.core.api.Assertions.assertThat;

import dev.logcensus.fleet.Samples;
import dev.logcensus.internal.miner.PatternLearner;
import dev.logcensus.internal.records.EventClassifier;
import dev.logcensus.internal.records.RawEvent;
import dev.logcensus.internal.rules.Rules;
import dev.logcensus.internal.snapshot.SnapshotCodec;
import dev.logcensus.internal.statement.Cause;
import dev.logcensus.internal.statement.CodeLocation;
import dev.logcensus.internal.statement.Level;
import dev.logcensus.internal.summary.CauseCount;
import dev.logcensus.internal.summary.Row;
import dev.logcensus.internal.summary.Summary;
import java.io.IOException;
import org.junit.jupiter.api.Test;

class RawCountsTest {
  @Test
  void aStackTraceCountsAsBytesAndGivesTheCause() throws IOException {
    String trace =
        """
        java.lang.IllegalStateException: No money
        \tat com.shop.Till.pay(Till.java:12)
        Caused by: java.net.ConnectException: Refused
        \tat com.shop.Bank.call(Bank.java:7)
        """;
    RawCounts counts =
        new RawCounts(new EventClassifier(Rules.DEFAULT), new PatternLearner(), 0.001, 1000, 1000);
    for (int i = 0; i < 3; i++) {
      counts.add(
          new RawEvent(
              "Payment failed",
              Level.ERROR,
              null,
              "pay",
              "java.lang.IllegalStateException",
              trace,
              null,
              "shop",
              "pod"),
          1000);
    }

    Summary summary = SnapshotCodec.decode(counts.onTime().get(0)).summary();
    Row row = summary.rows().get(0);
    assertThat(row.counted().bytes()).isEqualTo(3L * ("Payment failed".length() + trace.length()));
    assertThat(summary.outputs().of(row.statement()).traceBytes()).isEqualTo(3L * trace.length());
    assertThat(summary.causes().of(row.statement()))
        .containsExactly(
            new CauseCount(
                Cause.of(
                    "java.net.ConnectException",
                    new CodeLocation("com.shop.Bank", "call", "Bank.java", 7)),
                3));
  }

  @Test
  void anEventDated1970CountsAtTheTimeOfItsRecord() throws IOException {
    RawCounts counts =
        new RawCounts(
            new EventClassifier(Rules.DEFAULT), new PatternLearner(), 0.001, Samples.NOW, 60_000);
    counts.add(
        new RawEvent(
            "Booted", Level.INFO, null, "clock", null, null, "1970-01-01T00:00:07Z", "shop", "pod"),
        Samples.NOW - 500);

    assertThat(counts.late()).isEmpty();
    assertThat(SnapshotCodec.decode(counts.onTime().get(0)).fromMillis())
        .isEqualTo(Samples.NOW - 500);
  }
}
