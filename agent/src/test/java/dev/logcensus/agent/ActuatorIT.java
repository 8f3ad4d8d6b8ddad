package dev.logcensus.agent;

import static dev.logcensus.agent.HostJvm.soon;
import static org.assertj.core.api.Assertions.assertThat;

import com.shop.ActuatorShop;
import dev.logcensus.testkit.Jdk;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Spring Boot's actuator puts Micrometer's filters where logcensus has its own. */
class ActuatorIT {
  private static final String BOOT =
      " spring-boot spring-boot-autoconfigure spring-boot-actuator"
          + " spring-boot-actuator-autoconfigure spring-core spring-jcl spring-context spring-beans"
          + " spring-aop spring-expression micrometer-core micrometer-commons"
          + " micrometer-observation slf4j-api jackson-core jackson-databind jackson-annotations";
  private static final String LOGBACK =
      "logback-core-1.5.38 logback-classic-1.5.38 log4j-api log4j-to-slf4j";
  private static final String LOG4J = "log4j-api-2.24.3 log4j-core-2.24.3 log4j-slf4j2-impl-2.24.3";

  private static final String NEVER_REACHED = "limits: [{rate: 1000000/s}]";
  private static final List<String> KINDS = List.of("format", "lambda", "facade");

  private record Run(String counts, String log, String err) {}

  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(strings = {LOGBACK, LOG4J})
  void theLogAndMicrometersCountsAreTheSame(String framework) throws IOException {
    Run alone = changeLevels(Way.ALONE, framework, "{}");
    assertThat(alone.log).contains("Debugging is true", "Debugging is false", "Priced 2");
    assertThat(alone.counts).containsPattern("debug=[1-9].*info=[1-9]");

    assertThat(changeLevels(Way.AGENT, framework, NEVER_REACHED)).as("agent").isEqualTo(alone);
    assertThat(changeLevels(Way.APPENDER, framework, "{}")).as("appender").isEqualTo(alone);
    assertThat(changeLevels(Way.APPENDER, framework, NEVER_REACHED))
        .as("appender with a limit")
        .isEqualTo(alone);
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void theAppenderLimitsEveryKindOfCallBesideLog4j2Metrics(boolean isInRules) throws IOException {
    String rules = isInRules ? "limits: [{logger: flood, rate: 5/h}]" : "{}";
    try (HostJvm host = start(Way.APPENDER, LOG4J, rules)) {
      // Built text passes until its row has appeared.
      host.run(ActuatorShop.Flood.class, "flood 1");
      for (String kind : KINDS) {
        soon(() -> assertThat(host.rows("flood." + kind)).hasSize(1));
        if (!isInRules) {
          String id = host.rows("flood." + kind).get(0).get("id").getAsString();
          host.ask("invoke", "limit", id, "5/h", "");
        }
      }

      host.run(ActuatorShop.Flood.class, "flood 100");

      Map<String, Long> written = new TreeMap<>();
      List<String> lines = Files.readAllLines(log());
      for (String kind : KINDS) {
        String start = "INFO flood." + kind + " Order";
        written.put(kind, lines.stream().filter(line -> line.startsWith(start)).count());
      }
      // The first call came before the limit, except that a rule holds a format string at once.
      assertThat(written)
          .isEqualTo(Map.of("format", isInRules ? 5L : 1L + 5, "lambda", 1L + 5, "facade", 1L + 5));
    }
  }

  private Run changeLevels(Way way, String framework, String rules) throws IOException {
    try (HostJvm host = start(way, framework, rules)) {
      String counts = host.run(ActuatorShop.ChangeLevels.class, "shop");
      if (way != Way.ALONE) {
        soon(() -> assertThat(host.ask("names")).contains("type=Census"));
        assertThat(Files.readAllLines(log()))
            .filteredOn(line -> line.contains(" shop "))
            .hasSize(
                host.rows("shop").stream().mapToInt(row -> row.get("events").getAsInt()).sum());
      }
      return new Run(counts, Files.readString(log()), host.err());
    }
  }

  private HostJvm start(Way way, String framework, String rules) throws IOException {
    Files.deleteIfExists(log());
    List<String> arguments =
        way.options(
            "-Dlogcensus.rules=" + Files.writeString(folder.resolve("rules.yaml"), rules),
            // Boot's own configurations take the place of those that other hosts have.
            "-Dlogback.configurationFile=none.xml",
            "-Dlog4j2.configurationFile=hosts/log4j2-sync.xml");
    arguments.addAll(
        List.of(
            "-cp",
            way.classPath(framework + BOOT),
            ActuatorShop.class.getName(),
            "--spring.main.banner-mode=off",
            "--spring.main.log-startup-info=false",
            "--spring.jmx.enabled=true",
            "--management.endpoints.jmx.exposure.include=loggers",
            "--logging.file.name=" + log(),
            "--logging.pattern.file=%p %c %m%n"));
    if (framework.equals(LOG4J)) {
      arguments.add(
          "--logging.config=classpath:org/springframework/boot/logging/log4j2/log4j2-file.xml");
    }
    return new HostJvm(Jdk.tested(), arguments);
  }

  private Path log() {
    return folder.resolve("shop.log");
  }
}
