package dev.logcensus.internal.engine;

import static dev.logcensus.internal.engine.TestCensus.word;
import static dev.logcensus.internal.statement.Level.ERROR;
import static dev.logcensus.internal.statement.Level.INFO;
import static dev.logcensus.internal.statement.Level.WARN;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.logcensus.internal.report.Order;
import dev.logcensus.internal.report.Query;
import dev.logcensus.internal.report.Report;
import dev.logcensus.internal.report.Scope;
import dev.logcensus.internal.statement.Statement;
import dev.logcensus.internal.summary.Absences;
import dev.logcensus.internal.summary.Figures;
import dev.logcensus.internal.summary.FirstOccurrences.First;
import dev.logcensus.internal.summary.Measure;
import dev.logcensus.internal.summary.Row;
import dev.logcensus.internal.summary.Summary;
import dev.logcensus.internal.summary.Window;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RankingTest {
  @TempDir Path folder;
  private final TestCensus census = new TestCensus();

  private record Logged(long millis, String text, Figures figures) {}

  @Test
  void idsAreTheSameInEveryRelease() {
    assertThat(Statement.literal("nginx", INFO, "Upstream {} timed out", null).hexId())
        .isEqualTo("9e1d95ba122797a8");
  }

  @Test
  void eachMeasureHasItsOwnOrder() {
    census.log("a", INFO, "often", 300);
    census.log("a", ERROR, "grave", 5);
    census.log("a", INFO, "a long message that is not logged very often at all", 100);

    assertThat(templates(Window.ALL, Order.WEIGHT).get(0)).isEqualTo("grave");
    assertThat(templates(Window.ALL, Order.EVENTS).get(0)).isEqualTo("often");
    assertThat(templates(Window.ALL, Order.BYTES).get(0)).startsWith("a long message");
    assertThat(census.report(Window.ALL, Order.WEIGHT).total())
        .isEqualTo(new Figures(405, 1500 + 25 + 5100, 900));
  }

  @Test
  void aFloodThatStoppedLeavesEachWindowInTurn() {
    census.log("a", INFO, "flood", 100_000);
    census.pass(49_000);
    assertThat(templates(Window.MINUTE, Order.WEIGHT)).containsExactly("flood");

    census.pass(11_000);
    assertThat(templates(Window.MINUTE, Order.WEIGHT)).isEmpty();
    assertThat(templates(Window.FIVE_MINUTES, Order.WEIGHT)).containsExactly("flood");

    census.pass(240_000);
    assertThat(templates(Window.FIVE_MINUTES, Order.WEIGHT)).isEmpty();
    assertThat(templates(Window.HOUR, Order.WEIGHT)).containsExactly("flood");

    census.pass(3_300_000);
    assertThat(templates(Window.HOUR, Order.WEIGHT)).isEmpty();
    assertThat(census.rows().get(0).counted().events()).isEqualTo(100_000);
  }

  @Test
  void everyWindowBoundsTheExactFigures() {
    census.rules(
        folder,
        """
        epsilon: 0.02
        types:
          - {name: a, logger: a, weight: 3}
          - {name: b, logger: b, weight: 7}
          - {name: c, logger: c, weight: 11}
        """);
    SplittableRandom random = new SplittableRandom(7);
    List<Logged> truth = new ArrayList<>();
    for (int step = 0; step < 400; step++) {
      for (int i = 0; i < 120; i++) {
        int key = step / 50 * 13 + (int) Math.pow(2000, random.nextDouble());
        String text = (word(key) + "!".repeat(key % 40)).intern();
        census.log(List.of("a", "b", "c").get(key % 3), key % 5 == 0 ? WARN : INFO, text);
        Figures figures = new Figures(1, text.length(), List.of(3, 7, 11).get(key % 3));
        truth.add(new Logged(census.ticker.wallMillis(), text, figures));
      }
      // A reading ends the piece, so that each event lies in the step of its own time.
      census.engine.read(Window.MINUTE);
      census.pass(1 + random.nextInt(25_000));
      if (step % 40 == 39) {
        Window.EACH.forEach(window -> assertBounds(window, truth, 0.02));
      }
    }
    assertThat(census.rows()).anyMatch(row -> row.error().weight() > 0);
  }

  @Test
  void aRareErrorOutlastsAFloodOfHeavierStatements() {
    census.log("billing", ERROR, "Ledger is out of balance");
    for (int i = 0; i < 6000; i++) {
      census.log("noise", INFO, word(i).intern(), 101);
      census.pass(i % 100 == 0 ? 1000 : 0);
    }

    Report shown = Report.withRoomForSevere("all", census.engine.read(Window.ALL), 50, 20);
    assertThat(shown.rows())
        .filteredOn(row -> row.statement().level() == ERROR)
        .extracting(row -> row.counted().events(), Row::error)
        .containsExactly(tuple(1L, Figures.ZERO));
    assertThat(shown.summary().rows()).hasSizeLessThan(4002);
    assertThat((double) shown.summary().distinctStatements()).isBetween(6001 * 0.95, 6001 * 1.05);
    assertThat(shown.summary().distinctStatements("error")).isEqualTo(1);
  }

  @Test
  void aFloodOfDistinctInfoStatementsHidesNoFirstError() {
    Summary all = new Summary(0.01);
    for (int i = 0; i < 1_000_000; i++) {
      all.add(
          new Statement(
              i * 0x9e3779b97f4a7c15L, "noise", INFO, "", null, Statement.Origin.MASKED, i),
          "other",
          new Figures(1, 1, 1));
    }
    Statement error = Statement.of("billing", ERROR, "No <*>", null, Statement.Origin.LEARNED, 7);
    assertThat(new Absences(all).isSaturated()).isTrue();
    assertThat(all.mightHaveCounted(error)).isFalse();

    all.add(error, "error", new Figures(1, 1, 100));
    assertThat(all.rows())
        .filteredOn(row -> row.statement().equals(error))
        .extracting(Row::error)
        .containsExactly(Figures.ZERO);
  }

  @Test
  void aFinishedStepKeepsItsLatestFirstSightingsAndCountsTheRest() {
    Summary step = new Summary();
    for (int i = 0; i < 500; i++) {
      step.firsts().add(new First(Statement.literal("a", ERROR, word(i), null), "error", i, true));
    }
    step.compact(80_000, 0);

    assertThat(step.firsts().list())
        .extracting(First::millis)
        .hasSize(64)
        .startsWith(499L)
        .endsWith(436L);
    assertThat(step.firsts().dropped(ERROR)).isEqualTo(436);
  }

  @Test
  void aChangedWeightAppliesWithinTwoSecondsToLaterEventsOnly() throws Exception {
    census.rules(folder, "types: [{name: pay, logger: pay, weight: 3}]");
    census.log("pay", INFO, "Charged", 1000);
    Files.writeString(
        folder.resolve("logcensus.yaml"), "types: [{name: till, logger: pay, weight: 50}]");
    census.pass(1000);
    census.log("pay", INFO, "Charged", 10);

    Summary all = census.engine.read(Window.ALL).summary();
    assertThat(all.rows())
        .extracting(Row::type, row -> row.counted().weight())
        .containsExactly(tuple("till", 3500L));
    assertThat(all.totals().of("pay").events()).isEqualTo(1000);
    assertThat(List.of(all.distinctStatements("pay"), all.distinctStatements("till")))
        .containsOnly(1L);
  }

  @Test
  void ignoredEventsAreCountedApart() {
    census.rules(folder, "types: [{name: probes, logger: health, ignore: true}]");
    census.log("health.Check", INFO, "Alive", 500);
    census.log("shop", INFO, "Sold", 2);

    Summary all = census.engine.read(Window.ALL).summary();
    assertThat(all.ignored()).isEqualTo(500);
    assertThat(all.totals().sum().events()).isEqualTo(2);
    assertThat(all.rows()).hasSize(1);
  }

  @Test
  void aJumpOfTheWallClockMovesNoWindow() {
    census.log("a", INFO, "before", 10);
    census.pass(5000);
    for (long jump : new long[] {86_400_000, -3 * 86_400_000}) {
      census.ticker.jump(jump);
      census.pass(5000);
      assertThat(templates(Window.MINUTE, Order.WEIGHT)).containsExactly("before");
    }
    assertThat(census.report(Window.MINUTE, Order.WEIGHT).seconds()).isEqualTo(15);
  }

  private void assertBounds(Window window, List<Logged> truth, double epsilon) {
    Report report = census.report(window, Order.WEIGHT);
    Map<String, Figures> exact = new HashMap<>();
    truth.stream()
        .filter(logged -> logged.millis >= report.snapshot().fromMillis())
        .forEach(logged -> exact.merge(logged.text, logged.figures, Figures::plus));
    Figures total = exact.values().stream().reduce(Figures.ZERO, Figures::plus);
    assertThat(report.total()).isEqualTo(total);
    Map<String, Row> rows =
        report.rows().stream()
            .collect(Collectors.toMap(row -> row.statement().template(), row -> row));
    for (Measure measure : Measure.ALL) {
      long allowed = (long) (epsilon * total.get(measure));
      exact.forEach(
          (text, figures) -> {
            Row row = rows.get(text);
            long lower = row == null ? 0 : row.counted().get(measure);
            long error = row == null ? allowed : row.error().get(measure);
            assertThat(figures.get(measure)).isBetween(lower, lower + Math.min(error, allowed));
          });
    }
    Query frequent = new Query(Order.WEIGHT, Integer.MAX_VALUE, 0.05, Scope.ALL);
    List<String> returned =
        Report.of("", report.snapshot(), frequent).rows().stream()
            .map(row -> row.statement().template())
            .toList();
    exact.forEach(
        (text, figures) ->
            assertThat((double) figures.weight() / total.weight())
                .matches(
                    share -> returned.contains(text) ? share >= 0.05 - epsilon : share <= 0.05));
  }

  private List<String> templates(Window window, Order by) {
    return census.report(window, by).rows().stream()
        .map(row -> row.statement().template())
        .toList();
  }
}
