package dev.logcensus.fleet.merge;

import static org.assertj.core.api.Assertions.assertThat;

import dev.logcensus.fleet.Samples;
import dev.logcensus.internal.base.Faults;
import dev.logcensus.internal.snapshot.Snapshot;
import dev.logcensus.internal.summary.Summary;
import dev.logcensus.internal.summary.Window;
import dev.logcensus.internal.wire.WireInput;
import dev.logcensus.internal.wire.WireOutput;
import java.lang.reflect.Field;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FleetTotalsTest {
  private final Faults faults = new Faults();
  private final FleetTotals totals = new FleetTotals(Samples.settings(), 1, Samples.NOW, faults);

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aFaultInAWindowIsReportedAndItsEventsCountAsShed(boolean resumed) throws Exception {
    totals.add(Samples.file(1, 0, 1, Samples.NOW), true, Samples.NOW, 0.001);
    if (resumed) {
      WireOutput state = new WireOutput();
      totals.writeTo(state);
      totals.readFrom(new WireInput(state.toByteArray()));
    }
    Snapshot broken = Samples.file(1, 1, 4, Samples.NOW);
    Field rankings = Summary.class.getDeclaredField("rankings");
    rankings.setAccessible(true);
    rankings.set(broken.summary(), null);

    totals.addToWindows("shop", broken, Samples.NOW, 0.001);

    // Once for each window, of the service and of the fleet.
    assertThat(faults.count()).isEqualTo(2L * Window.EACH.size());
    assertThat(faults.last()).contains("NullPointerException");
    Summary minute = totals.of("shop", Samples.NOW).copy(Window.MINUTE, Samples.NOW).summary();
    assertThat(minute.shed())
        .isEqualTo(minute.totals().sum())
        .isEqualTo(broken.parts().get(0).total());
  }
}
