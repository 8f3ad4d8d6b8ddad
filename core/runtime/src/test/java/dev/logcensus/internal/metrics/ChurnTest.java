package dev.logcensus.internal.metrics;

import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;

import dev.logcensus.internal.engine.TestCensus;
import dev.logcensus.internal.statement.Level;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.SplittableRandom;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Drifting traffic in a tiny sketch, so that rows are evicted, readmitted, retyped and folded. */
class ChurnTest {
  private static final int MINUTES = 60;
  private static final int SCRAPES_A_MINUTE = 2;

  @TempDir Path folder;
  private final TestCensus census = new TestCensus();
  private final Metrics metrics = new Metrics(census.engine, census.ticker);

  @ParameterizedTest
  @ValueSource(longs = {1, 2})
  void countersNeitherFallNorLeapAndChurnIsCapped(long seed) {
    SplittableRandom random = new SplittableRandom(seed);
    Map<Series, Double> before = Map.of();
    Set<Map<Label, String>> seated = Set.of();
    int started = 0;
    for (int scrape = 0; scrape < MINUTES * SCRAPES_A_MINUTE; scrape++) {
      if (scrape % 40 == 0) {
        census.rules(
            folder, "epsilon: 0.02\ntypes: [{name: t%d, logger: a, weight: 3}]".formatted(scrape));
      }
      Map<String, Integer> logged = logSome(random, scrape);
      census.ticker.advance(60_000 / SCRAPES_A_MINUTE);
      Map<Series, Double> now = metrics.samples();

      assertGrowth(before, now, logged);
      Set<Map<Label, String>> statements = statements(now);
      Set<Map<Label, String>> fresh = new HashSet<>(statements);
      fresh.removeAll(seated);
      started += fresh.size();
      assertThat(statements).hasSizeLessThanOrEqualTo(20);
      assertThat(started).isLessThanOrEqualTo(20 + 120 + 2 * scrape / SCRAPES_A_MINUTE);
      before = now;
      seated = statements;
    }
    assertThat(started).as("the traffic pressed on the cap").isGreaterThan(170);
    assertThat(census.engine.faults().count()).isZero();
  }

  /** Returns the events by level and template. */
  private Map<String, Integer> logSome(SplittableRandom random, int scrape) {
    Map<String, Integer> logged = new HashMap<>();
    for (int i = 0; i < 300; i++) {
      Level level = random.nextBoolean() ? Level.INFO : Level.WARN;
      int number = (3 * scrape + (int) Math.pow(400, random.nextDouble())) % 400;
      boolean built = random.nextInt(10) == 0;
      String text =
          built
              ? "Opened %s for user %s"
                  .formatted(
                      TestCensus.word(scrape / 10), TestCensus.word(random.nextInt(1 + scrape)))
              : MetricsTest.literal(number);
      census.log(built || number % 2 == 0 ? "a" : "b", level, text);
      logged.merge(level + (built ? "Opened <*> for user <*>" : text), 1, Integer::sum);
    }
    return logged;
  }

  private static void assertGrowth(
      Map<Series, Double> before, Map<Series, Double> now, Map<String, Integer> logged) {
    now.forEach(
        (series, value) -> {
          if (series.metric().isCounter()) {
            assertThat(value).isGreaterThanOrEqualTo(before.getOrDefault(series, 0.0));
          }
          if (series.metric() == Metric.STATEMENT_EVENTS_TOTAL && before.containsKey(series)) {
            String key = series.labels().get(Label.LEVEL) + series.labels().get(Label.TEMPLATE);
            assertThat(value - before.get(series))
                .as("%s", series)
                .isLessThanOrEqualTo(logged.getOrDefault(key, 0));
          }
        });
  }

  private static Set<Map<Label, String>> statements(Map<Series, Double> samples) {
    return samples.keySet().stream()
        .filter(series -> series.metric() == Metric.STATEMENT_EVENTS_TOTAL)
        .map(Series::labels)
        .collect(toSet());
  }
}
