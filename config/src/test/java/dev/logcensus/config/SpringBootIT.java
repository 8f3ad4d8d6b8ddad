package dev.logcensus.config;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.logcensus.config.apps.BootApp;
import dev.logcensus.testkit.Child;
import dev.logcensus.testkit.Ports;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SpringBootIT {
  @Test
  void theActuatorShowsWhatTheExporterShows(@TempDir Path folder) throws IOException {
    int exporter = Ports.free();
    try (Child app =
        Apps.start(
            jar -> true,
            Apps.exporter(exporter),
            "-Djava.io.tmpdir=" + folder,
            BootApp.class.getName(),
            "--server.address=127.0.0.1",
            "--server.port=0",
            "--management.endpoints.web.exposure.include=prometheus")) {
      int port = Integer.parseInt(app.awaitLine("ready on ").replaceAll("\\D", ""));

      await()
          .atMost(Duration.ofSeconds(60))
          .untilAsserted(
              () -> {
                Scrape actuator = Scrape.of(Scrape.get(port, "/actuator/prometheus"));
                assertThat(actuator.named("logcensus_statement_events_total"))
                    .filteredOn(row -> row.labels().containsValue("Card declined for order {}"))
                    .extracting(Scrape.Sample::value)
                    .containsExactly(500.0);
                assertThat(actuator.steady())
                    .containsExactlyInAnyOrderElementsOf(
                        Scrape.of(Scrape.get(exporter, "/metrics")).steady());
              });
      assertThat(app.err()).isEmpty();
    }
  }

  @Test
  void anApplicationWithoutMicrometerStartsAsBefore() {
    try (Child app =
        Apps.start(
            jar -> !jar.matches(".*(micrometer|actuator|prometheus|tomcat|web|jackson).*"),
            BootApp.class.getName())) {
      app.awaitLine("ready");
      app.tell("end");
      assertThat(app.awaitExit()).isZero();
      assertThat(app.err()).isEmpty();
    }
  }
}
