package dev.logcensus.fleet.batch;

import static org.assertj.core.api.Assertions.assertThat;

import dev.logcensus.fleet.Samples;
import dev.logcensus.rules.LogType;
import dev.logcensus.snapshot.Snapshot;
import dev.logcensus.statement.Level;
import dev.logcensus.statement.Statement;
import dev.logcensus.summary.Figures;
import dev.logcensus.summary.Row;
import dev.logcensus.summary.Summary;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ReweighingTest {
  @Test
  void aSnapshotWithTheseWeightsIsLeftAlone() {
    assertThat(Reweighing.of(Samples.file(1, 0, 1, Samples.NOW), Map.of("warn", 10L, "x", 3L)))
        .isEmpty();
  }

  @Test
  void rowsTotalsAndPartsComeOutExactAndContextsStay() {
    Snapshot file = Samples.file(1, 0, 3, Samples.NOW);
    file.summary().contexts().addDistinct(Samples.DECLINED, "warn", 10, "users", 42);
    Snapshot changed = Reweighing.of(file, Map.of("warn", 7L)).orElseThrow();
    Figures expected = new Figures(30, 600, 210);
    assertThat(changed.summary().rows())
        .containsExactly(new Row(Samples.DECLINED, "warn", expected, Figures.ZERO, expected));
    assertThat(changed.parts().get(0).total())
        .isEqualTo(changed.summary().totals().sum())
        .isEqualTo(expected);
    assertThat(changed.summary().contexts().distinct(Samples.DECLINED)).containsKey("users");
  }

  @ParameterizedTest
  @ValueSource(longs = {1, 2, 3, 4, 5})
  void boundsStayTrueAfterEvictions(long seed) {
    Random random = new Random(seed);
    List<LogType> types =
        List.of(
            new LogType("up", 1, false),
            new LogType("down", 500, false),
            new LogType("same", 7, false));
    Map<String, Long> weights = Map.of("up", 900L, "down", 2L);
    Summary summary = new Summary(0.02);
    Map<Statement, Long> truth = new HashMap<>();
    for (int i = 0; i < 20_000; i++) {
      int item = (int) Math.pow(3000, random.nextDouble());
      LogType type = types.get(item % 3);
      Statement statement = Statement.literal("a", Level.ALL.get(item % 5), "s" + item, null);
      summary.add(statement, type, 1, 10);
      truth.merge(statement, weights.getOrDefault(type.name(), type.weight()), Long::sum);
    }
    Summary changed =
        Reweighing.of(new Snapshot(List.of(), summary), weights).orElseThrow().summary();
    assertThat(changed.totals().sum())
        .isEqualTo(
            new Figures(20_000, 200_000, truth.values().stream().mapToLong(Long::longValue).sum()));
    assertThat(changed.rows()).hasSameSizeAs(summary.rows());
    for (Row row : changed.rows()) {
      assertThat(truth.remove(row.statement()))
          .isBetween(row.counted().weight(), row.upper().weight());
    }
    assertThat(truth)
        .isNotEmpty()
        .allSatisfy(
            (statement, weight) ->
                assertThat(weight)
                    .isLessThanOrEqualTo(changed.unlistedAtMost("a", statement.level()).weight()));
  }
}
