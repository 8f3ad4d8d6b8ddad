package dev.logcensus.hosts;

import static org.assertj.core.api.Assertions.assertThat;

import dev.logcensus.hosts.spring.BootApplication;
import dev.logcensus.testkit.Child;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.logging.LogFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.springframework.aop.Advisor;
import org.springframework.beans.factory.BeanFactory;
import org.springframework.boot.SpringApplication;
import org.springframework.context.ApplicationContext;
import org.springframework.core.env.Environment;
import org.springframework.expression.Expression;

/**
 * The packaged jar on the class path of a Spring Boot application, checked against its log file.
 */
class SpringBootSupportIT {
  private static final String LOGBACK_XML =
      """
      <configuration>
        <appender name="CENSUS" class="dev.logcensus.logback.CensusAppender">
          <filter class="ch.qos.logback.classic.filter.ThresholdFilter"><level>WARN</level></filter>
        </appender>
        <root level="INFO"><appender-ref ref="CENSUS"/></root>
      </configuration>
      """;
  private static final String LOG4J_XML =
      """
      <Configuration>
        <Appenders><Census name="census"><ThresholdFilter level="WARN"/></Census></Appenders>
        <Loggers><Root level="info"><AppenderRef ref="census"/></Root></Loggers>
      </Configuration>
      """;

  @TempDir Path folder;

  static Stream<Host> hosts() {
    String slf4j = "slf4j-api-" + System.getProperty("slf4j.version");
    return Stream.of(
            Host.logback("1.5.38"),
            Host.log4j("2.24.3").withJars(slf4j, "log4j-slf4j2-impl-2.24.3"))
        .map(
            host ->
                host.withJarsOf(SpringApplication.class, Environment.class, LogFactory.class)
                    .withJarsOf(
                        ApplicationContext.class,
                        BeanFactory.class,
                        Advisor.class,
                        Expression.class)
                    .running("--logging.level.shop=DEBUG", "--spring.main.banner-mode=off"));
  }

  @ParameterizedTest
  @MethodSource("hosts")
  void theJarAloneCountsEveryLineAndLeavesTheLoggingPropertiesWorking(Host host)
      throws IOException {
    Path file = folder.resolve("shop.log");
    String out =
        run(
            host.running(
                "--logging.file.name=" + file, "--logging.structured.format.console=ecs", rules()));

    List<String> written = Files.readAllLines(file);
    assertThat(out.lines().filter(line -> !line.startsWith("census: ")))
        .hasSameSizeAs(written)
        .allMatch(line -> line.startsWith("{\"@timestamp\""));
    assertThat(out)
        .contains("counting true, events " + written.size() + System.lineSeparator())
        .contains("DEBUG shop Step {} 5 35", "WARN shop Late {} 5 35", "after the end false");
  }

  @ParameterizedTest
  @MethodSource("hosts")
  void anAppenderInTheXmlIsTheOnlyOneAndGetsTheRules(Host host) throws IOException {
    assertThat(run(host.running(xml(host), rules())))
        .contains("WARN shop Late {} 5 35")
        .doesNotContain("Step");
  }

  @ParameterizedTest
  @MethodSource("hosts")
  void thePropertyTurnsOffEvenAnAppenderInTheXml(Host host) throws IOException {
    assertThat(run(host.running(xml(host), "--logcensus.enabled=false")))
        .contains("counting false, events 0");
  }

  @Test
  void badPropertiesAreNamedAndStopNothing() {
    Host host = hosts().findFirst().orElseThrow();
    try (Child app =
        host.running("--logcensus.enabled=flase", "--logcensus.rules=none.yaml")
            .start(BootApplication.class)) {
      assertThat(app.awaitSuccess())
          .contains("ignores the property logcensus.enabled", "'flase'", "WARN shop Late {} 5 50");
      assertThat(app.out() + app.err()).contains("not by these rules", "none.yaml");
    }
  }

  private String rules() throws IOException {
    return "--logcensus.rules="
        + Files.writeString(
            folder.resolve("rules.yaml"), "types: [{name: shop, logger: shop, weight: 7}]");
  }

  private String xml(Host host) throws IOException {
    String xml = host.name().startsWith("Logback") ? LOGBACK_XML : LOG4J_XML;
    return "--logging.config=" + Files.writeString(folder.resolve("logging.xml"), xml);
  }

  private static String run(Host host) {
    try (Child app = host.start(BootApplication.class)) {
      String out = app.awaitSuccess();
      assertThat(app.err()).isEmpty();
      return out;
    }
  }
}
