package dev.logcensus.fleet.batch;

import static org.assertj.core.api.Assertions.assertThat;

import dev.logcensus.fleet.Samples;
import dev.logcensus.internal.snapshot.Snapshot;
import dev.logcensus.internal.summary.Figures;
import dev.logcensus.internal.summary.Row;
import java.util.Map;
import org.junit.jupiter.api.Test;

class FleetWeightsTest {
  @Test
  void aSnapshotWithTheseWeightsIsLeftAlone() {
    assertThat(FleetWeights.apply(Samples.file(1, 0, 1, Samples.NOW), Map.of("warn", 10L, "x", 3L)))
        .isEmpty();
  }

  @Test
  void rowsTotalsAndPartsComeOutExactAndContextsStay() {
    Snapshot file = Samples.file(1, 0, 3, Samples.NOW);
    file.summary().contexts().addDistinct(Samples.DECLINED, "warn", 10, "users", 42);
    Snapshot changed = FleetWeights.apply(file, Map.of("warn", 7L)).orElseThrow();
    Figures expected = new Figures(30, 600, 210);
    assertThat(changed.summary().rows())
        .containsExactly(new Row(Samples.DECLINED, "warn", expected, Figures.ZERO, expected));
    assertThat(changed.parts().get(0).total())
        .isEqualTo(changed.summary().totals().sum())
        .isEqualTo(expected);
    assertThat(changed.summary().contexts().distinct(Samples.DECLINED)).containsKey("users");
  }
}
