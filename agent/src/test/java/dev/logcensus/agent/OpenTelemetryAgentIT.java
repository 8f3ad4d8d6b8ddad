package dev.logcensus.agent;

import static dev.logcensus.agent.HostJvm.soon;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import com.google.gson.JsonObject;
import com.shop.Shipments;
import com.shop.TracedRequests;
import dev.logcensus.testkit.Jdk;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** OpenTelemetry's agent exports each event as it enters a framework, with no appender at all. */
class OpenTelemetryAgentIT {
  private static final String OTHER_AGENT =
      "-javaagent:" + Jars.named("opentelemetry-javaagent").get(0);
  private static final String BOOT_LIKE =
      Jars.LOGBACK + " jul-to-slf4j log4j-api log4j-to-slf4j tomcat-embed-core";
  private static final String LOG4J = Jars.LOG4J2 + " jboss-logging tomcat-embed-core";

  /** The ways in which the two agents meet. */
  enum Order {
    OURS_FIRST,
    OURS_SECOND,
    OURS_ATTACHED
  }

  @TempDir Path folder;
  private Receiver receiver;

  @BeforeEach
  void listen() throws IOException {
    receiver = new Receiver();
  }

  @AfterEach
  void stop() throws IOException {
    receiver.close();
  }

  @ParameterizedTest
  @EnumSource
  void logbackAndItsBridges(Order order) throws Exception {
    try (HostJvm host = start(order, BOOT_LIKE)) {
      host.run(Shipments.BridgeJul.class, "");
      check(host, Shipments.Slf4j.class, "via-logback");
      check(host, Shipments.Juli.class, "via-tomcat");
      check(host, Shipments.Log4j2.class, "via-log4j-api");
      if (order == Order.OURS_FIRST) {
        assertThat(host.attach(Jars.AGENT, "detach")).isEqualTo("detached");
        int before = receiver.of("via-logback", "Order ").size();
        host.run(Shipments.Slf4j.class, "via-logback");
        soon(
            () ->
                assertThat(receiver.of("via-logback", "Order "))
                    .hasSize(before + Shipments.ORDERS));
      }
    }
  }

  @Test
  void log4jAndItsBridges() throws Exception {
    String manager = "-Djava.util.logging.manager=org.apache.logging.log4j.jul.LogManager";
    try (HostJvm host = start(Order.OURS_FIRST, LOG4J + " log4j-jul", manager)) {
      check(host, Shipments.Log4j2.class, "via-log4j");
      check(host, Shipments.Juli.class, "via-tomcat");
      check(host, Shipments.Records.class, "via-records");
      check(host, Shipments.JbossLogging.class, "via-hibernate");
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"OURS_FIRST", "OURS_ATTACHED"})
  void asynchronousLog4jBesidePlainJul(Order order) throws Exception {
    String async =
        "-Dlog4j2.contextSelector=org.apache.logging.log4j.core.async.AsyncLoggerContextSelector";
    try (HostJvm host = start(order, LOG4J, async, "-Dlog4j2.asyncLoggerRingBufferSize=4096")) {
      check(host, Shipments.Log4j2.class, "via-log4j");
      check(host, Shipments.JbossLogging.class, "via-hibernate");
      check(host, Shipments.Juli.class, "via-tomcat");
    }
  }

  @Test
  void jbossLogManagerAndReload4j() throws Exception {
    String manager = "-Djava.util.logging.manager=org.jboss.logmanager.LogManager";
    try (HostJvm host = start(Order.OURS_FIRST, Jars.JBOSS + " reload4j", manager)) {
      check(host, Shipments.JbossLogging.class, "via-jboss");
      check(host, Shipments.Records.class, "via-records");
      check(host, Shipments.Log4j1.class, "via-reload4j");
    }
  }

  @Test
  void theAppenderCountsWhatItCannotStopAndClaimsNoSaving() throws IOException {
    List<String> options =
        options(
            "<appender name='CENSUS' class='dev.logcensus.logback.CensusAppender'/>",
            "<appender-ref ref='CENSUS'/>");
    options.add(OTHER_AGENT);
    try (HostJvm host =
        HostJvm.start(
            Jdk.tested(), Way.APPENDER.classPath(Jars.LOGBACK), options.toArray(String[]::new))) {
      ShippedLog log = new ShippedLog(host, receiver, "via-logback", "otlp");
      host.run(Shipments.Slf4j.class, log.logger());
      log.assertEstimated();

      assertThat(log.mute("Order")).contains("No limit stops the destination otlp", "-javaagent");
      host.run(Shipments.Slf4j.class, log.logger());

      soon(() -> assertThat(receiver.of(log.logger(), "Order ")).hasSize(2 * Shipments.ORDERS));
      JsonObject row = log.row("Order");
      assertThat(row.get("suppressed").getAsLong()).isGreaterThanOrEqualTo(Shipments.ORDERS - 1);
      assertThat(row.get("bytesSaved").getAsLong()).isZero();
      assertThat(row.get("bytes").getAsLong())
          .isCloseTo(log.receivedBytes("Order "), withinPercentage(15));
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"OURS_FIRST", "OURS_SECOND"})
  void aSampleFollowsTheTraceIdInEveryFramework(Order order) throws Exception {
    Path rules =
        Files.writeString(folder.resolve("rules.yaml"), "limits: [{ sample: 25%, key: trace_id }]");
    try (HostJvm host =
        start(
            order,
            Jars.LOGBACK
                + " log4j-api log4j-core opentelemetry-api opentelemetry-context opentelemetry-common",
            "-Dlogcensus.rules=" + rules)) {
      host.run(TracedRequests.class, "traced");
      soon(() -> assertThat(receiver.of("traced", "Done")).isNotEmpty());
      Map<String, Long> linesOfRequests =
          receiver.of("traced", "Request ").stream()
              .collect(
                  Collectors.groupingBy(
                      it -> it.text().replaceAll("\\D", ""), Collectors.counting()));
      assertThat(linesOfRequests.values()).hasSizeBetween(50, 150).containsOnly(3L);
    }
  }

  @Test
  void anAgentThatExportsNoLogsIsNoDestination() throws Exception {
    try (HostJvm host = start(Order.OURS_FIRST, Jars.LOGBACK, "-Dotel.logs.exporter=none")) {
      host.run(Shipments.Slf4j.class, "via-logback");
      host.awaitCensus();

      assertThat(host.report().get("destinations").toString())
          .contains("CONSOLE")
          .doesNotContain("otlp");
    }
  }

  private void check(HostJvm host, Class<?> scenario, String logger) {
    ShippedLog log = new ShippedLog(host, receiver, logger, "otlp");
    host.run(scenario, logger);
    log.assertEstimated();
    log.assertStops(() -> host.run(scenario, logger));
    log.assertOmitsTraces(() -> host.run(scenario, logger));
  }

  private HostJvm start(Order order, String libraries, String... more) throws Exception {
    List<String> options = options("", "");
    options.addAll(List.of(more));
    options.addAll(
        switch (order) {
          case OURS_FIRST -> List.of(HostJvm.AGENT, OTHER_AGENT);
          case OURS_SECOND -> List.of(OTHER_AGENT, HostJvm.AGENT);
          case OURS_ATTACHED -> List.of(OTHER_AGENT);
        });
    HostJvm host =
        HostJvm.start(Jdk.tested(), Jars.classPath(libraries), options.toArray(String[]::new));
    if (order == Order.OURS_ATTACHED) {
      host.run(Shipments.Log4j2.class, "before");
      assertThat(host.attach(Jars.AGENT, "")).isEqualTo("active");
    }
    return host;
  }

  /** The console takes only errors. Nothing but logs is exported, and no resource is detected. */
  private List<String> options(String appender, String reference) throws IOException {
    String logback =
        """
        <configuration>
          <appender name="CONSOLE" class="ch.qos.logback.core.ConsoleAppender">
            <filter class="ch.qos.logback.classic.filter.ThresholdFilter"><level>ERROR</level></filter>
            <encoder><pattern>%%m%%n%%nopex</pattern></encoder>
          </appender>
          %s
          <root level="INFO"><appender-ref ref="CONSOLE"/>%s</root>
        </configuration>
        """
            .formatted(appender, reference);
    String log4j = "<Configuration><Loggers><Root level='INFO'/></Loggers></Configuration>";
    return new ArrayList<>(
        List.of(
            "-Dlogback.configurationFile="
                + Files.writeString(folder.resolve("logback.xml"), logback),
            "-Dlog4j2.configurationFile=" + Files.writeString(folder.resolve("log4j2.xml"), log4j),
            "-Dotel.traces.exporter=none",
            "-Dotel.metrics.exporter=none",
            "-Dotel.java.enabled.resource.providers=none",
            "-Dotel.exporter.otlp.endpoint=" + receiver.url(),
            "-Dotel.blrp.schedule.delay=50",
            "-Dotel.blrp.max.queue.size=100000"));
  }
}
