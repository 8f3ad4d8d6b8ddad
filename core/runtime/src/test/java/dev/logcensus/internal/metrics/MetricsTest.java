package dev.logcensus.internal.metrics;

import static dev.logcensus.internal.metrics.Metric.EVENTS_TOTAL;
import static dev.logcensus.internal.metrics.Metric.NEW_STATEMENTS;
import static dev.logcensus.internal.metrics.Metric.RECENT_DISTINCT_VALUES;
import static dev.logcensus.internal.metrics.Metric.RECENT_ERROR_RATIO;
import static dev.logcensus.internal.metrics.Metric.RULES_ERROR;
import static dev.logcensus.internal.metrics.Metric.SHED_EVENTS_TOTAL;
import static dev.logcensus.internal.metrics.Metric.STATEMENT_EVENTS_TOTAL;
import static dev.logcensus.internal.metrics.Metric.STATEMENT_NEW;
import static dev.logcensus.internal.metrics.Metric.STATEMENT_RECENT_DISTINCT_VALUES;
import static dev.logcensus.internal.metrics.Metric.STATEMENT_RECENT_EVENTS_LOWER_BOUND;
import static dev.logcensus.internal.metrics.Metric.STATEMENT_RECENT_EVENTS_UPPER_BOUND;
import static dev.logcensus.internal.metrics.Metric.STATEMENT_SURGE_FACTOR;
import static dev.logcensus.internal.metrics.Metric.STATEMENT_SURGING;
import static dev.logcensus.internal.metrics.Metric.STATEMENT_WEIGHT_TOTAL;
import static dev.logcensus.internal.metrics.Metric.SURGING_STATEMENTS;
import static dev.logcensus.internal.metrics.Metric.TYPE_RECENT_DISTINCT_VALUES;
import static dev.logcensus.internal.statement.Level.ERROR;
import static dev.logcensus.internal.statement.Level.INFO;
import static dev.logcensus.internal.statement.Level.WARN;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;
import static org.awaitility.Awaitility.await;

import dev.logcensus.internal.engine.TestCensus;
import dev.logcensus.internal.snapshot.SnapshotCodec;
import dev.logcensus.internal.summary.Window;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.IntConsumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class MetricsTest {
  private static final long MINUTE = 60_000;

  @TempDir Path folder;
  private final TestCensus census = new TestCensus();
  private final Metrics metrics = new Metrics(census.engine, census.ticker);

  @Test
  void aFloodAfterAMonthHasASeriesWithinSeconds() {
    for (int round = 0; round < 5; round++) {
      census.ticker.advance(round == 4 ? 30 * 24 * 60 * MINUTE : 0);
      for (int i = 0; i < 80; i++) {
        census.log("busy", INFO, literal(i), 100);
        census.pass(500);
      }
      metrics.samples();
    }

    census.log("late", INFO, "Flood", 500);
    census.pass(1000);
    assertThat(values(STATEMENT_EVENTS_TOTAL, "Flood")).containsExactly(500.0);
    assertThat(values(STATEMENT_EVENTS_TOTAL, "INFO")).hasSizeBetween(1, 10);
  }

  @Test
  void shedEventsGoToTheFloodOfTheirTime() {
    flood(i -> census.log("flood", INFO, "Reading block " + i), 200_000);
    double first = values(STATEMENT_EVENTS_TOTAL, "Reading block <*>").get(0);
    flood(i -> census.log("flood", INFO, "Connection refused by peer number " + i), 100_000);

    assertThat(values(SHED_EVENTS_TOTAL).get(0)).isGreaterThan(120_000);
    assertThat(values(EVENTS_TOTAL, "INFO", "other")).containsExactly(300_000.0);
    assertThat(first).isCloseTo(200_000, withinPercentage(1));
    assertThat(values(STATEMENT_EVENTS_TOTAL, "Reading block <*>")).containsExactly(first);
    String second = "Connection refused by peer number <*>";
    assertThat(values(STATEMENT_EVENTS_TOTAL, second).get(0))
        .isCloseTo(100_000, withinPercentage(1));
    assertThat(values(STATEMENT_RECENT_EVENTS_LOWER_BOUND, second).get(0)).isLessThan(100_000);
    assertThat(values(STATEMENT_RECENT_EVENTS_UPPER_BOUND, second).get(0)).isGreaterThan(99_999);
  }

  @Test
  void startUpIsNotNewAndALaterErrorIsForAWhileHoweverCrowded() {
    for (int i = 0; i < 80; i++) {
      census.log("old", ERROR, literal(i));
      census.pass(500);
    }
    assertThat(values(NEW_STATEMENTS, "ERROR")).isEmpty();

    census.ticker.advance(11 * MINUTE);
    for (int i = 0; i < 80; i++) {
      census.log("old", ERROR, literal(i), 50);
      census.pass(500);
    }
    census.log("late", WARN, "Disk nearly full");
    census.pass(1000);
    assertThat(values(NEW_STATEMENTS, "WARN")).containsExactly(1.0);
    assertThat(values(STATEMENT_NEW, "Disk nearly full")).containsExactly(1.0);

    census.ticker.advance(16 * MINUTE);
    assertThat(values(STATEMENT_NEW)).isEmpty();
  }

  @Test
  void withABaselineStartUpCounts() throws IOException {
    TestCensus earlier = new TestCensus();
    earlier.log("a", ERROR, "Known");
    Files.write(folder.resolve("old.lcs"), SnapshotCodec.encode(earlier.engine.read(Window.ALL)));
    census.rules(folder, "baseline: old.lcs");
    census.log("a", ERROR, "Known");
    census.log("a", ERROR, "Lost");

    await()
        .untilAsserted(
            () -> {
              census.pass(500);
              assertThat(values(STATEMENT_NEW, "Lost")).containsExactly(1.0);
            });
    assertThat(values(STATEMENT_NEW, "Known")).isEmpty();
  }

  @Test
  void aSurgeIsFlaggedWithItsFactor() {
    for (int second = 0; second < 620; second++) {
      census.log("a", WARN, "Slow", second < 600 ? 5 : 50);
      census.pass(1000);
      if (second == 599) {
        assertThat(values(STATEMENT_SURGING, "Slow")).isEmpty();
      }
    }
    assertThat(values(STATEMENT_SURGING, "Slow")).containsExactly(1.0);
    assertThat(values(STATEMENT_SURGE_FACTOR, "Slow").get(0)).isBetween(5.0, 12.0);
    assertThat(values(SURGING_STATEMENTS)).containsExactly(1.0);
  }

  @Test
  void whatIsUnknownIsAbsent() {
    census.rules(folder, "distinct: {users: userId}");
    assertThat(values(RECENT_ERROR_RATIO)).isEmpty();

    census.log("a", INFO, "Anonymous", 3);
    census.log("a", ERROR, new TestCensus.Event("Lost", null, Map.of("userId", "ann")));
    census.pass(1000);
    assertThat(values(RECENT_ERROR_RATIO)).containsExactly(0.25);
    assertThat(values(RECENT_DISTINCT_VALUES, "users")).containsExactly(1.0);
    assertThat(values(TYPE_RECENT_DISTINCT_VALUES, "other")).isEmpty();
    assertThat(values(STATEMENT_RECENT_DISTINCT_VALUES, "Anonymous")).isEmpty();

    census.ticker.advance(6 * MINUTE);
    assertThat(values(RECENT_DISTINCT_VALUES)).isEmpty();
  }

  @Test
  void labelsFollowTheRulesAndCountersGoOn() {
    census.log("a", INFO, "Greeted " + TestCensus.word(1), 20);
    assertThat(values(STATEMENT_EVENTS_TOTAL, "Greeted <*>")).containsExactly(20.0);

    census.rules(folder, "types: [{name: greetings, logger: a, weight: 2}]");
    census.log("a", INFO, "Greeted " + TestCensus.word(1));
    census.pass(1000);
    assertThat(values(STATEMENT_WEIGHT_TOTAL)).containsExactly(22.0);
    assertThat(values(STATEMENT_WEIGHT_TOTAL, "greetings", "Greeted <*>")).hasSize(1);
    assertThat(values(RULES_ERROR)).isEmpty();

    census.rules(folder, "types: [");
    census.pass(2000);
    assertThat(values(RULES_ERROR)).containsExactly(1.0);
  }

  @Test
  void aStatementHasSeriesOnlyWhileItMattersAndNoSeriesIsZero() {
    census.log("a", INFO, "Started");
    census.log("a", INFO, "Served", 500);
    census.pass(1000);
    assertThat(values(STATEMENT_EVENTS_TOTAL)).containsExactly(500.0);
    assertThat(metrics.samples().values()).doesNotContain(0.0);

    census.ticker.advance(7 * MINUTE);
    assertThat(values(STATEMENT_EVENTS_TOTAL)).isEmpty();
    assertThat(values(EVENTS_TOTAL)).containsExactly(501.0);
  }

  @Test
  void theRulesCapTheStatementsDownToNone() {
    for (int cap : new int[] {20, 4, 1, 0}) {
      census.rules(folder, "metrics: {statements: " + cap + "}");
      for (int i = 0; i < 30; i++) {
        census.log("a", i % 2 == 0 ? INFO : ERROR, literal(i), 50);
        census.pass(100);
      }
      assertThat(values(STATEMENT_EVENTS_TOTAL)).hasSize(cap);
    }
    assertThat(values(EVENTS_TOTAL)).containsExactly(3000.0, 3000.0);
  }

  @Test
  void aFoldIsNoLeap() {
    census.rules(folder, "builtText: export");
    for (int i = 0; i < 1000; i++) {
      census.log("a", INFO, "Session opened for user " + TestCensus.word(0));
    }
    census.pass(1000);
    double opened = values(STATEMENT_EVENTS_TOTAL).get(0);
    for (int i = 1; i <= 40; i++) {
      census.log("a", INFO, "Session opened for user " + TestCensus.word(i));
      census.pass(1000);
      metrics.samples();
    }

    String learned = "Session opened for user <*>";
    assertThat(opened).isEqualTo(1000);
    assertThat(values(STATEMENT_EVENTS_TOTAL, learned)).containsExactly(1040.0);
    assertThat(values(STATEMENT_RECENT_EVENTS_LOWER_BOUND, learned)).containsExactly(1040.0);
  }

  /** Faster than the queue is emptied. */
  private void flood(IntConsumer call, int events) {
    for (int i = 0; i < events; i++) {
      call.accept(i);
    }
    census.pass(1000);
  }

  private List<Double> values(Metric metric, String... labels) {
    return metrics.samples().entrySet().stream()
        .filter(sample -> sample.getKey().metric() == metric)
        .filter(sample -> sample.getKey().labels().values().containsAll(List.of(labels)))
        .map(Map.Entry::getValue)
        .toList();
  }

  static String literal(int number) {
    return ("Step " + TestCensus.word(number)).intern();
  }
}
