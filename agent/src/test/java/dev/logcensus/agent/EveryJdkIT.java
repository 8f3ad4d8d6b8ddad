package dev.logcensus.agent;

import static dev.logcensus.agent.HostJvm.soon;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import com.shop.ActuatorShop;
import com.shop.Calls;
import dev.logcensus.testkit.Jdk;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

/** What must be alike on all JDKs, and what the oldest of them runs. */
class EveryJdkIT {
  private static final String BOOT_2 =
      "spring-boot-2.7.18 spring-boot-autoconfigure-2.7.18 spring-boot-actuator-2.7.18"
          + " spring-boot-actuator-autoconfigure-2.7.18 spring-core-5.3.31 spring-jcl-5.3.31"
          + " spring-context-5.3.31 spring-beans-5.3.31 spring-aop-5.3.31 spring-expression-5.3.31"
          + " micrometer-core-1.9.17 slf4j-api-1.7.36 logback-core-1.2.13 logback-classic-1.2.13"
          + " jackson-core jackson-databind jackson-annotations";

  /** These ids were taken on JDK 17. Limits, alerts and known-statements files depend on them. */
  @ParameterizedTest
  @MethodSource("dev.logcensus.testkit.Jdk#all")
  void idsAreTheSame(Jdk jdk) {
    try (HostJvm host = HostJvm.start(jdk, Jars.classPath(Jars.LOGBACK), HostJvm.AGENT)) {
      host.run(Calls.Slf4j.class, "shop");
      host.awaitCensus();

      assertThat(host.rows("shop"))
          .map(row -> row.get("id").getAsString() + " " + row.get("template").getAsString())
          .containsExactlyInAnyOrder(
              "6e39a0fc842eedb5 Order {} shipped",
              "6ad1a05471e8f4e8 Packed <*> boxes",
              "b0c090be746ca51f Payment failed",
              "0802698deea7b8d1 Stock of {} is low",
              "8027050aaf1dd3bc Describing an item");
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"AGENT", "APPENDER"})
  void springBoot2CountsAndLimitsOnTheOldestJdk(Way way, @TempDir Path folder) throws IOException {
    Path log = folder.resolve("shop.log");
    Path rules =
        Files.writeString(folder.resolve("rules.yaml"), "limits: [{logger: limited, rate: 5/h}]");
    List<String> arguments =
        way.options("-Dlogcensus.rules=" + rules, "-Dlogback.configurationFile=none.xml");
    arguments.addAll(
        List.of(
            "-cp",
            way.classPath(BOOT_2),
            ActuatorShop.class.getName(),
            "--spring.jmx.enabled=true",
            "--management.endpoints.jmx.exposure.include=logcensus",
            "--logging.file.name=" + log,
            "--logging.pattern.console=%p%n",
            "--logging.pattern.file=%p %c %m%n"));
    try (HostJvm host = new HostJvm(Jdk.all().get(0), arguments)) {
      host.run(Calls.Slf4j.class, "shop");
      host.run(Calls.Slf4j.class, "limited");
      soon(() -> assertThat(host.ask("names")).contains("type=Census"));

      List<String> lines = Files.readAllLines(log);
      List<JsonObject> rows = host.rows("shop");
      assertThat(rows.stream().mapToInt(row -> row.get("events").getAsInt()).sum())
          .isEqualTo(Calls.EVENTS);
      assertThat(rows.get(0).get("source").getAsString()).contains("Calls$Slf4j.order(");
      assertThat(rows.get(0).get("bytes").getAsLong())
          .isEqualTo(
              lines.stream()
                  .filter(line -> line.startsWith("INFO shop Order"))
                  .mapToInt(line -> line.length() + 1)
                  .sum());
      assertThat(lines).filteredOn(line -> line.startsWith("INFO limited Order")).hasSize(5);
      assertThat(host.err()).isEmpty();
    }
  }
}
