package dev.logcensus.agent;

import static dev.logcensus.agent.HostJvm.soon;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.google.gson.JsonObject;
import com.shop.OpenTelemetrySdk;
import com.shop.Shipments;
import dev.logcensus.testkit.Jdk;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Appenders that write to no stream are held to what a receiver gets from them. */
class NetworkAppendersIT {
  private static final String LOGBACK =
      """
      <configuration>
        <appender name="CONSOLE" class="ch.qos.logback.core.ConsoleAppender">
          <filter class="ch.qos.logback.classic.filter.ThresholdFilter"><level>WARN</level></filter>
          <encoder><pattern>%m%n%nopex</pattern></encoder>
        </appender>
        <appender name="TCP" class="net.logstash.logback.appender.LogstashTcpSocketAppender">
          <destination>127.0.0.1:${shop.tcp}</destination>
          <encoder class="net.logstash.logback.encoder.LogstashEncoder"/>
        </appender>
        <appender name="LOKI" class="com.github.loki4j.logback.Loki4jAppender">
          <labels>app=shop</labels>
          <batch><timeoutMs>50</timeoutMs></batch>
          <http><url>${shop.http}/loki</url></http>
        </appender>
        <appender name="OTEL"
            class="io.opentelemetry.instrumentation.logback.appender.v1_0.OpenTelemetryAppender">
          <mdcAttributesIncluded>*</mdcAttributesIncluded>
          <captureExperimentalAttributes>true</captureExperimentalAttributes>
        </appender>
        <appender name="OWN" class="com.shop.OwnAppenders$Encoding">
          <encoder><pattern>@%d %logger %m%n</pattern><charset>UTF-8</charset></encoder>
        </appender>
        <appender name="OPAQUE" class="com.shop.OwnAppenders$Opaque">
          <filter class="ch.qos.logback.classic.filter.ThresholdFilter"><level>WARN</level></filter>
        </appender>
        <appender name="BATCH" class="com.shop.OwnAppenders$Encoding">
          <batchSize>20</batchSize>
          <encoder><pattern>@%d %logger %m%n</pattern><charset>UTF-8</charset></encoder>
        </appender>
        <appender name="DISGUISED" class="com.shop.OwnAppenders$Disguised">
          <encoder><pattern>%m</pattern></encoder>
        </appender>
        <appender name="SIFT" class="ch.qos.logback.classic.sift.SiftingAppender">
          <discriminator><key>tenant</key><defaultValue>all</defaultValue></discriminator>
          <sift><appender name="CHILD" class="com.shop.OwnAppenders$Opaque"/></sift>
        </appender>
        <appender name="CENSUS" class="dev.logcensus.logback.CensusAppender"/>
        <logger name="via-tcp"><appender-ref ref="TCP"/></logger>
        <logger name="via-loki"><appender-ref ref="LOKI"/></logger>
        <logger name="via-otel"><appender-ref ref="OTEL"/></logger>
        <logger name="via-own"><appender-ref ref="OWN"/></logger>
        <logger name="via-batch"><appender-ref ref="BATCH"/></logger>
        <logger name="via-disguised"><appender-ref ref="DISGUISED"/></logger>
        <logger name="via-sift"><appender-ref ref="SIFT"/></logger>
        <logger name="via-opaque"><appender-ref ref="OPAQUE"/></logger>
        <root level="INFO">
          <appender-ref ref="CONSOLE"/>
          <appender-ref ref="CENSUS"/>
        </root>
      </configuration>
      """;

  private static final String LOG4J =
      """
      <Configuration>
        <Appenders>
          <Socket name="SOCKET" host="127.0.0.1" port="${sys:shop.tcp}">
            <PatternLayout pattern="@%d %-5p %c %m%n" charset="UTF-8"/>
          </Socket>
          <Http name="HTTP" url="${sys:shop.http}/post"><JsonTemplateLayout/></Http>
          <Http name="TEXT" url="${sys:shop.http}/post">
            <PatternLayout pattern="%c %m%n" charset="UTF-8"/>
          </Http>
          <Async name="ASYNC"><AppenderRef ref="TEXT"/></Async>
          <OpenTelemetry name="OTEL" contextDataAttributesIncluded="user"/>
          <Census name="CENSUS"/>
        </Appenders>
        <Loggers>
          <Logger name="via-socket"><AppenderRef ref="SOCKET"/></Logger>
          <Logger name="via-socket.twice"><AppenderRef ref="SOCKET"/></Logger>
          <Logger name="via-http"><AppenderRef ref="HTTP"/></Logger>
          <Logger name="via-async"><AppenderRef ref="ASYNC"/></Logger>
          <Logger name="via-otel"><AppenderRef ref="OTEL"/></Logger>
          <Root level="INFO">
            <AppenderRef ref="CENSUS"/>
          </Root>
        </Loggers>
      </Configuration>
      """;

  @TempDir Path folder;

  @ParameterizedTest
  @EnumSource(names = {"AGENT", "APPENDER"})
  void logback(Way way) throws IOException {
    String libraries =
        Jars.LOGBACK
            + " logstash-logback-encoder jackson-core jackson-databind jackson-annotations loki-logback-appender ";
    try (Receiver receiver = new Receiver();
        HostJvm host = start(Jdk.tested(), way, receiver, libraries, "logback", LOGBACK)) {
      Stream.of("tcp", "loki", "otel", "own", "opaque", "batch", "disguised", "sift")
          .forEach(name -> host.run(Shipments.Slf4j.class, "via-" + name));

      ShippedLog tcp = new ShippedLog(host, receiver, "via-tcp", "TCP");
      tcp.assertMeasured();
      new ShippedLog(host, receiver, "via-own", "OWN").assertMeasured();
      new ShippedLog(host, receiver, "via-loki", "LOKI").assertEstimated();
      new ShippedLog(host, receiver, "via-otel", "OTEL").assertEstimated();

      ShippedLog opaque = new ShippedLog(host, receiver, "via-opaque", "OPAQUE");
      assertThat(opaque.destinationOf(host.report()).get("measured").getAsBoolean()).isFalse();
      assertThat(opaque.row("Payment").get("traceBytes").getAsLong()).isPositive();
      assertThat(opaque.row("Order").get("bytes").getAsLong()).isZero();

      // The first batch is estimated, since nothing shows that the encoder will ever be called.
      ShippedLog batch = new ShippedLog(host, receiver, "via-batch", "BATCH");
      soon(
          () ->
              assertThat(batch.row("Order").get("bytes").getAsLong())
                  .isCloseTo(batch.receivedBytes("Order "), withinPercentage(10)));
      for (String name : List.of("disguised", "sift")) {
        ShippedLog unseen =
            new ShippedLog(host, receiver, "via-" + name, name.toUpperCase(Locale.ROOT));
        JsonObject counted = unseen.destinationOf(unseen.row("Order"));
        assertThat(counted.get("measured").getAsBoolean()).isFalse();
        assertThat(counted.get("bytes").getAsLong()).isGreaterThan(40L * Shipments.ORDERS);
      }

      tcp.assertStops(() -> host.run(Shipments.Slf4j.class, "via-tcp"));
      assertThat(tail(tcp, Shipments.Slf4j.class)).contains("\"message\":\"Crate 0 is here\"");

      Files.writeString(folder.resolve("logcensus.yaml"), "bytesFrom: CONSOLE");
      soon(
          () -> {
            long before = tcp.row("Crate").get("bytes").getAsLong();
            host.run(Shipments.Slf4j.class, "via-tcp");
            assertThat(tcp.row("Crate").get("bytes").getAsLong()).isEqualTo(before);
          });
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"AGENT", "APPENDER"})
  void log4j(Way way) throws IOException {
    checkLog4j(Jdk.tested(), way);
  }

  /** These JVMs warn when a final field is set, so the appender cannot replace a layout. */
  @Test
  void theLog4jAppenderOnJava26AndLater() throws IOException {
    Optional<Jdk> jdk = Jdk.find(27).or(() -> Jdk.find(26));
    assumeTrue(jdk.isPresent(), "needs JDK 26 or 27");
    checkLog4j(jdk.get(), Way.APPENDER);
  }

  private void checkLog4j(Jdk jdk, Way way) throws IOException {
    String libraries = Jars.LOG4J2 + " log4j-layout-template-json ";
    try (Receiver receiver = new Receiver();
        HostJvm host = start(jdk, way, receiver, libraries, "log4j2", LOG4J)) {
      Stream.of("socket", "http", "async", "otel")
          .forEach(name -> host.run(Shipments.Log4j2.class, "via-" + name));

      ShippedLog socket = new ShippedLog(host, receiver, "via-socket", "SOCKET");
      ShippedLog http = new ShippedLog(host, receiver, "via-http", "HTTP");
      ShippedLog otel = new ShippedLog(host, receiver, "via-otel", "OTEL");
      socket.assertMeasured();
      http.assertMeasured();
      new ShippedLog(host, receiver, "via-async", "TEXT").assertMeasured();
      otel.assertEstimated();

      otel.assertStops(() -> host.run(Shipments.Log4j2.class, "via-otel"));
      assertThat(tail(socket, Shipments.Log4j2.class)).contains("INFO  via-socket Crate 0 is here");
      assertThat(host.err()).doesNotContain("WARNING");

      ShippedLog twice = new ShippedLog(host, receiver, "via-socket.twice", "SOCKET");
      host.run(Shipments.Log4j2.class, twice.logger());
      soon(() -> assertThat(receiver.of(twice.logger(), "Order ")).hasSize(2 * Shipments.ORDERS));
      assertThat(twice.row("Order").get("bytes").getAsLong())
          .isEqualTo(twice.receivedBytes("Order "));
    }
  }

  private static String tail(ShippedLog log, Class<?> scenario) {
    log.host().ask("tail", log.row("Crate").get("id").getAsString());
    log.host().run(scenario, log.logger());
    return log.host().ask("tailed");
  }

  private HostJvm start(
      Jdk jdk, Way way, Receiver receiver, String libraries, String framework, String configuration)
      throws IOException {
    Path file =
        Files.writeString(
            folder.resolve(framework + ".xml"),
            way == Way.APPENDER ? configuration : configuration.replaceAll(".*CENSUS.*", ""));
    Path rules = Files.writeString(folder.resolve("logcensus.yaml"), "");
    List<String> options =
        way.options("-D" + framework + ".configurationFile=" + file, "-Dlogcensus.rules=" + rules);
    options.addAll(receiver.options());
    HostJvm host =
        HostJvm.start(
            jdk, way.classPath(libraries + Jars.openTelemetry()), options.toArray(String[]::new));
    host.run(OpenTelemetrySdk.class, framework);
    return host;
  }
}
