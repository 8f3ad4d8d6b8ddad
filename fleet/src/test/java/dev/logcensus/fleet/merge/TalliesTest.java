package dev.logcensus.fleet.merge;

import static org.assertj.core.api.Assertions.assertThat;

import dev.logcensus.capture.Faults;
import dev.logcensus.fleet.Samples;
import dev.logcensus.snapshot.Snapshot;
import dev.logcensus.summary.Summary;
import dev.logcensus.summary.Window;
import dev.logcensus.wire.WireInput;
import dev.logcensus.wire.WireOutput;
import java.lang.reflect.Field;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TalliesTest {
  private final Faults faults = new Faults();
  private final Tallies tallies = new Tallies(Samples.settings(), 1, Samples.NOW, faults);

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aFaultInAWindowIsReportedAndItsEventsCountAsShed(boolean resumed) throws Exception {
    tallies.add(Samples.file(1, 0, 1, Samples.NOW), true, Samples.NOW, 0.001);
    if (resumed) {
      WireOutput state = new WireOutput();
      tallies.writeTo(state);
      tallies.readFrom(new WireInput(state.toByteArray()));
    }
    Snapshot broken = Samples.file(1, 1, 4, Samples.NOW);
    Field rankings = Summary.class.getDeclaredField("rankings");
    rankings.setAccessible(true);
    rankings.set(broken.summary(), null);

    tallies.addToWindows("shop", broken, Samples.NOW, 0.001);

    // Once for each window, of the service and of the fleet.
    assertThat(faults.count()).isEqualTo(2L * Window.EACH.size());
    assertThat(faults.last()).contains("NullPointerException");
    Summary minute = tallies.of("shop", Samples.NOW).copy(Window.MINUTE, Samples.NOW).summary();
    assertThat(minute.shed())
        .isEqualTo(minute.totals().sum())
        .isEqualTo(broken.parts().get(0).total());
  }
}
