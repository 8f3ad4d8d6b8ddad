package dev.logcensus.fleet;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonParser;
import dev.logcensus.testkit.CensusProbe;
import dev.logcensus.testkit.Child;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

class DemoIT {
  @Test
  void theDemoPrintsOnlyTheReport() {
    ProcessBuilder command =
        new ProcessBuilder(
            Path.of(System.getProperty("project.root"), "bin/fleet-demo").toString(), "--json");
    command.environment().put("NO_BUILD", "1");
    try (Child demo = Child.start(command)) {
      String out = demo.awaitSuccess();
      assertThat(out).hasLineCount(1);
      assertThat(CensusProbe.rows(JsonParser.parseString(out).getAsJsonObject()))
          .map(row -> row.get("weight").getAsLong())
          .containsExactly(8100L, 7800L, 4600L, 3000L, 1800L, 900L);
    }
  }
}
