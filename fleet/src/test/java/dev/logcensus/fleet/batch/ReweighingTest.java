package dev.logcensus.fleet.batch;

import static org.assertj.core.api.Assertions.assertThat;

import dev.logcensus.internal.base.Faults;
import dev.logcensus.internal.miner.TemplateMiner;
import dev.logcensus.internal.rules.LogType;
import dev.logcensus.internal.statement.Level;
import dev.logcensus.internal.statement.Statement;
import dev.logcensus.internal.summary.Figures;
import dev.logcensus.internal.summary.RecoverableSummary;
import dev.logcensus.internal.summary.Row;
import dev.logcensus.internal.summary.Summary;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ReweighingTest {
  private static final double EPSILON = 0.02;
  private static final int EVENTS = 20_000;
  private static final LogType UP = new LogType("up", 1, false);
  private static final LogType DOWN = new LogType("down", 500, false);
  private static final LogType SAME = new LogType("same", 7, false);
  private static final Map<String, Long> WEIGHTS = Map.of("up", 900L, "down", 2L);

  /** Each statement's weight, had the new weights applied from the start. */
  private final Map<Statement, Long> truth = new HashMap<>();

  @ParameterizedTest
  @ValueSource(longs = {1, 2, 3})
  void withOneTypeForEachLevelErrorsStayWithinEpsilon(long seed) {
    Summary summary = flood(new Random(seed), List.of(UP), 0);

    assertThat(Reweighing.apply(summary, WEIGHTS)).isTrue();

    assertBoundsHold(summary);
    assertThat(summary.shed()).isEqualTo(Figures.ZERO);
    assertThat(widestBound(summary)).isPositive().isLessThanOrEqualTo(epsilonOf(900L * EVENTS));
  }

  @ParameterizedTest
  @ValueSource(longs = {1, 2, 3})
  void aSumOfMixedTypesStaysWithinTheErrorInEventsTimesTheWeights(long seed) {
    Random random = new Random(seed);
    Summary sum = new Summary();
    for (int file = 0; file < 4; file++) {
      Summary summary = flood(random, List.of(UP, DOWN, SAME), 0);
      Reweighing.apply(summary, WEIGHTS);
      sum.add(summary);
    }

    assertBoundsHold(sum);
    assertThat(sum.shed()).isEqualTo(Figures.ZERO);
    assertThat(widestBound(sum)).isLessThanOrEqualTo(epsilonOf(900L * 4 * EVENTS));
  }

  @ParameterizedTest
  @ValueSource(longs = {1, 2, 3})
  void shedEventsOfMixedTypesLeaveTheBoundsTrue(long seed) {
    Summary summary = flood(new Random(seed), List.of(UP, DOWN, SAME), 0.1);
    long shed = summary.shed().events();

    Reweighing.apply(summary, WEIGHTS);

    assertBoundsHold(summary);
    assertThat(summary.shed().events()).isPositive().isEqualTo(shed);
  }

  @Test
  void shedEventsOfOneTypeStayWithTheirLogger() {
    Summary summary = new Summary(EPSILON);
    log(summary, info("a"), SAME, 5);
    new RecoverableSummary(summary, new Faults()).addShed("b", Level.INFO, UP, 3, 30);

    Reweighing.apply(summary, WEIGHTS);

    assertThat(summary.shedByLogger().of("b")).isEqualTo(new Figures(3, 30, 2700));
    assertThat(summary.rows()).map(Row::error).containsExactly(Figures.ZERO);
  }

  @Test
  void aRowThatChangedItsTypeGetsBoundsAroundTheTruth() {
    Summary summary = new Summary(EPSILON);
    log(summary, info("moved"), DOWN, 50);
    log(summary, info("moved"), UP, 50);
    log(summary, info("stayed"), UP, 100);
    log(summary, info("left alone"), SAME, 10);

    Reweighing.apply(summary, WEIGHTS);

    assertBoundsHold(summary);
  }

  @Test
  void aLearnedTemplateAllowsForWhatWasEvictedUnderOtherNames() {
    Summary summary = new Summary(EPSILON);
    TemplateMiner deriver = new TemplateMiner();
    for (int user = 0; user < 26 * 26; user++) {
      String name = "" + (char) ('g' + user / 26 % 20) + (char) ('a' + user % 26) + "z";
      summary.add(deriver.derive("a", Level.INFO, null, "Login of " + name + " failed"), UP, 1, 9);
      summary.add(info("s" + user), UP, 2, 9);
      summary.add(info("t" + user), UP, 2, 9);
      summary.add(info("u" + user / 2), UP, 2, 9);
      if (user < 3) {
        summary.compact(0, 0);
      }
    }
    summary.fold(deriver.learned());

    Reweighing.apply(summary, WEIGHTS);

    assertThat(summary.rows())
        .filteredOn(row -> row.statement().origin() == Statement.Origin.LEARNED)
        .singleElement()
        .satisfies(
            row -> {
              assertThat(row.error().events()).isPositive();
              assertThat(900L * 26 * 26).isBetween(row.counted().weight(), row.upper().weight());
            });
  }

  /** Why no bound of εW can hold: the summary has let go of what is now most of the weight. */
  @Test
  void anEvictedStatementThatBecomesTheHeaviestIsStillBounded() {
    Summary summary = new Summary(EPSILON);
    log(summary, info("rare"), UP, 10);
    for (int i = 0; i < 101; i++) {
      log(summary, info("s" + i), SAME, 11);
    }

    Reweighing.apply(summary, WEIGHTS);

    assertThat(summary.statements()).doesNotContain(info("rare"));
    assertThat(truth.get(info("rare"))).isGreaterThan(summary.totals().sum().weight() / 2);
    assertBoundsHold(summary);
  }

  private Summary flood(Random random, List<LogType> types, double shedShare) {
    Summary summary = new Summary(EPSILON);
    for (int i = 0; i < EVENTS; i++) {
      int item = (int) Math.pow(3000, random.nextDouble());
      LogType type = types.get(item % types.size());
      Statement statement =
          Statement.literal("l" + item % 7, Level.ALL.get(item % 5), "s" + item, null);
      if (random.nextDouble() < shedShare) {
        new RecoverableSummary(summary, new Faults())
            .addShed(statement.logger(), statement.level(), type, 1, 10);
        note(statement, type, 1);
      } else {
        log(summary, statement, type, 1);
      }
    }
    return summary;
  }

  private void log(Summary summary, Statement statement, LogType type, long events) {
    summary.add(statement, type, events, 10 * events);
    note(statement, type, events);
  }

  private void note(Statement statement, LogType type, long events) {
    truth.merge(statement, events * WEIGHTS.getOrDefault(type.name(), type.weight()), Long::sum);
  }

  private void assertBoundsHold(Summary summary) {
    long total = truth.values().stream().mapToLong(Long::longValue).sum();
    assertThat(summary.totals().sum().weight()).isEqualTo(total);
    Map<Statement, Long> unlisted = new HashMap<>(truth);
    long placed = summary.shed().weight();
    for (Row row : summary.rows()) {
      assertThat(unlisted.remove(row.statement()))
          .isBetween(row.counted().weight(), row.upper().weight());
      placed += row.counted().weight();
    }
    assertThat(placed).isLessThanOrEqualTo(total);
    unlisted.forEach(
        (statement, weight) ->
            assertThat(weight)
                .isLessThanOrEqualTo(
                    summary.unlistedAtMost(statement.logger(), statement.level()).weight()));
  }

  private static long widestBound(Summary summary) {
    return Math.max(
        summary.rows().stream().mapToLong(row -> row.error().weight()).max().orElseThrow(),
        Level.ALL.stream()
            .mapToLong(level -> summary.unlistedAtMost("l0", level).weight())
            .max()
            .orElseThrow());
  }

  private static long epsilonOf(long weight) {
    return (long) (EPSILON * weight);
  }

  private static Statement info(String template) {
    return Statement.literal("a", Level.INFO, template, null);
  }
}
