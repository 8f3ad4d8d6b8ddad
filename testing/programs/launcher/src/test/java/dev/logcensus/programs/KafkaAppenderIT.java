package dev.logcensus.programs;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Log4j's Kafka appender is held to what a consumer gets from a real broker. */
class KafkaAppenderIT {
  private static final Path ROOT = Path.of(System.getProperty("project.root"));

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void itsBytesAreMeasured(boolean usesAgent, @TempDir Path folder) throws IOException {
    Path received = folder.resolve("received");
    Launch launch =
        Program.KAFKA.in(folder).level("WARN").option("-Dprogram.receivedByKafka=" + received);
    if (usesAgent) {
      launch.agent(ROOT.resolve("agent/target/logcensus-agent.jar")).run();
    } else {
      launch.appender(ROOT.resolve("appender/target/logcensus-appender.jar")).run();
    }

    List<String> events = List.of(Files.readString(received).split("\0"));
    List<JsonObject> rows =
        launch.census().rows().stream()
            .filter(row -> row.get("logger").getAsString().equals("shop"))
            .toList();
    assertThat(rows).hasSize(2);
    for (JsonObject row : rows) {
      String word = row.get("template").getAsString().split(" ", -1)[0];
      long bytes =
          events.stream().filter(event -> event.contains(word)).mapToLong(String::length).sum();
      assertThat(row.get("destinations").toString())
          .contains("{\"name\":\"KAFKA\",\"bytes\":" + bytes + ",\"measured\":true}");
    }
  }
}
