package dev.logcensus.stress.faults;

import static dev.logcensus.internal.statement.Level.INFO;
import static org.assertj.core.api.Assertions.assertThat;

import dev.logcensus.internal.rules.RulesSource;
import dev.logcensus.internal.snapshot.Snapshot;
import dev.logcensus.internal.snapshot.SnapshotCodec;
import dev.logcensus.internal.summary.Window;
import dev.logcensus.stress.ManualEngine;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ClockJumpTest {
  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(strings = {"PT1H", "-PT1H", "P3650D", "-P20000D"})
  void everyWindowReadsAsIfTheClockHadNotJumped(Duration jump) throws IOException {
    assertThat(readingsAround(jump)).isEqualTo(readingsAround(Duration.ZERO));
  }

  private List<Object> readingsAround(Duration jump) throws IOException {
    Path rules = Files.writeString(folder.resolve("rules.yaml"), "together: {key: trace}");
    ManualEngine rig = new ManualEngine();
    rig.engine().watch(RulesSource.locate(rules.toString(), null));
    for (int second = 0; second < 90; second++) {
      for (int i = 0; i < (second < 70 ? 2 : 100); i++) {
        rig.log("a", INFO, "Served", Map.of("trace", "t" + second));
      }
      rig.jump(second == 80 ? jump.toMillis() : 0);
      rig.pass(1000);
    }

    List<Object> readings = new ArrayList<>();
    for (Window window : Window.EACH) {
      Snapshot read = SnapshotCodec.decode(SnapshotCodec.encode(rig.engine().read(window)));
      readings.add(read.coveredMillis());
      readings.add(read.summary().rows());
      readings.add(read.summary().surges().surging());
      readings.add(read.summary().requests().transactions().size());
    }
    return readings;
  }
}
