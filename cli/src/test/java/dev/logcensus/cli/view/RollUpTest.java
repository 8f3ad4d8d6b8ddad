package dev.logcensus.cli.view;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.logcensus.internal.base.Faults;
import dev.logcensus.internal.report.Order;
import dev.logcensus.internal.report.Query;
import dev.logcensus.internal.report.RankingLine;
import dev.logcensus.internal.report.Scope;
import dev.logcensus.internal.rules.LogType;
import dev.logcensus.internal.rules.LoggerPattern;
import dev.logcensus.internal.rules.Rules;
import dev.logcensus.internal.snapshot.Merger;
import dev.logcensus.internal.snapshot.Part;
import dev.logcensus.internal.snapshot.Snapshot;
import dev.logcensus.internal.snapshot.Snapshots;
import dev.logcensus.internal.snapshot.Source;
import dev.logcensus.internal.statement.Level;
import dev.logcensus.internal.statement.Statement;
import dev.logcensus.internal.summary.Figures;
import dev.logcensus.internal.summary.RecoverableSummary;
import dev.logcensus.internal.summary.Summary;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RollUpTest {
  private static final LogType OTHER = Rules.DEFAULT.classify("a", Level.INFO);

  @ParameterizedTest
  @CsvSource({"LOGGER,TRACE,*", "LOGGER,WARN,app.one", "TYPE,INFO,app.one", "TYPE,WARN,"})
  void boundsHoldThroughEvictionAndShedding(RollUp key, Level from, String logger) {
    Scope scope = new Scope(from, logger == null ? List.of() : List.of(new LoggerPattern(logger)));
    SplittableRandom random = new SplittableRandom(7);
    Summary summary = new Summary(0.02);
    Map<String, Long> truth = new HashMap<>();
    for (int i = 0; i < 20_000; i++) {
      String name = (random.nextBoolean() ? "app.one.L" : "app.two.L") + random.nextInt(3);
      Level level = Level.ALL.get(random.nextInt(5));
      Statement statement =
          Statement.literal(name, level, "t" + (int) (1 / (random.nextDouble() + 1e-4)), null);
      LogType type = Rules.DEFAULT.classify(name, level);
      if (i % 10 == 0) {
        new RecoverableSummary(summary, new Faults())
            .addShed(i % 100 == 0 ? null : name, level, type, 1, 9);
      } else {
        summary.add(statement, type, 1, 9);
      }
      if (scope.covers(statement)) {
        truth.merge(key == RollUp.LOGGER ? name : type.name(), type.weight(), Long::sum);
      }
    }

    List<RankingLine> lines = lines(key, summary, new Query(Order.WEIGHT, 100, 0, scope));
    List<RankingLine> groups = lines.subList(0, lines.size() - 1);

    assertThat(groups).extracting(RankingLine::name).hasSameElementsAs(truth.keySet());
    for (RankingLine group : groups) {
      long counted = group.counted().weight();
      assertThat(truth.get(group.name())).isBetween(counted, counted + group.error().weight());
      assertThat(group.error().weight() == 0).as("exact").isEqualTo(logger == null);
    }
    assertThat(lines.stream().map(RankingLine::counted).reduce(Figures.ZERO, Figures::plus))
        .isEqualTo(summary.totals().sum());
  }

  @Test
  void aLoggerWhoseFloodWasShedComesFirst() {
    Summary summary = new Summary(0.01);
    summary.add(Statement.literal("calm", Level.INFO, "Tick", null), OTHER, 50, 200);
    new RecoverableSummary(summary, new Faults()).addShed("flood", Level.INFO, OTHER, 900, 100);

    List<RankingLine> lines = lines(RollUp.LOGGER, summary, Query.top(Order.EVENTS, 1));

    assertThat(lines)
        .extracting(RankingLine::name, line -> line.counted().events(), RankingLine::error)
        .containsExactly(tuple("flood", 900L, Figures.ZERO), tuple("(other)", 50L, Figures.ZERO));
  }

  @Test
  void theInstancesOfAServiceAddUp() {
    Merger merger = new Merger();
    List<String> services = List.of("shop", "mail", "shop");
    for (int run = 0; run < services.size(); run++) {
      Summary summary = new Summary(0.01);
      summary.add(Statement.literal("a", Level.INFO, "Tick", null), OTHER, 10, 100L * (run + 1));
      Source source = new Source(services.get(run), "pod" + run, run);
      merger.add(
          new Snapshot(
              List.of(new Part(source, 0, 0, 1, 0, 1000, summary.totals().sum())), summary));
    }

    assertThat(RollUp.SERVICE.groups(merger.snapshot(), new Scope(Level.TRACE, List.of())))
        .extracting(RankingLine::name, line -> line.counted().bytes())
        .containsExactlyInAnyOrder(tuple("shop", 400L), tuple("mail", 200L));
  }

  private static List<RankingLine> lines(RollUp key, Summary summary, Query query) {
    return new RankingView(
            "all",
            Snapshots.of(1, 0, 1, summary),
            query,
            new RankingView.ViewOptions(key, null, false))
        .lines();
  }
}
