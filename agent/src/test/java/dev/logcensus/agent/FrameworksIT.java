package dev.logcensus.agent;

import static dev.logcensus.agent.HostJvm.AGENT;
import static dev.logcensus.agent.HostJvm.soon;
import static dev.logcensus.agent.Jars.LOG4J2;
import static dev.logcensus.agent.Jars.LOGBACK;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import com.shop.Calls;
import com.shop.Flogging;
import com.shop.JulScenarios;
import com.shop.OtherFiles;
import dev.logcensus.testkit.Jdk;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Each framework and bridge: every event once, under the format string that the code has. */
class FrameworksIT {
  /** The JVM trusts its own classes, of which the agent rewrites some. Checking them is slow. */
  private static final String VERIFY_JDK = "-Xverify:all";

  private static final String JDKS = "dev.logcensus.testkit.Jdk#all";
  static final String OLD_LOG4J2 = "log4j-api-2.17.2 log4j-core-2.17.2";
  static final String OLD_SLF4J = "slf4j-api-1.7.36";
  static final String ALL_ASYNC =
      "-Dlog4j2.contextSelector=org.apache.logging.log4j.core.async.AsyncLoggerContextSelector";
  static final String SMALL_RING = "-Dlog4j2.asyncLoggerRingBufferSize=4096";
  static final String JBOSS_MANAGER = "-Djava.util.logging.manager=org.jboss.logmanager.LogManager";
  private static final String JBOSS_2 =
      "jboss-logmanager-2.1.19.Final wildfly-common-1.5.4.Final jboss-logging slf4j-api slf4j-jboss-logmanager-2.0.1.Final";
  private static final String SMALL_STACKS = "-Xss256k";
  private static final String RULES = AGENT + "=rules=hosts/rules.yaml";

  /** {@code libraries} is null for those of the class path. */
  record Stack(String logger, Class<? extends Calls> calls, String libraries) {}

  @ParameterizedTest
  @MethodSource(JDKS)
  void frameworksAndBridgesSideBySide(Jdk jdk) {
    List<Stack> stacks =
        List.of(
            new Stack("logback", Calls.Slf4j.class, LOGBACK),
            new Stack(
                "old-logback",
                Calls.Slf4j.class,
                OLD_SLF4J + " logback-core-1.2.13 logback-classic-1.2.13"),
            new Stack("old-log4j2", Calls.Log4j2.class, OLD_LOG4J2),
            new Stack("jul", Calls.Jul.class, null),
            new Stack("system-logger", Calls.Platform.class, null),
            new Stack("reload4j", Calls.Log4j1.class, "reload4j"),
            new Stack("log4j1", Calls.Log4j1.class, "log4j-1.2.17"),
            new Stack("slf4j-reload4j", Calls.Slf4j.class, "slf4j-api slf4j-reload4j reload4j"),
            new Stack(
                "old-slf4j-reload4j",
                Calls.Slf4j.class,
                OLD_SLF4J + " slf4j-reload4j-1.7.36 reload4j"),
            new Stack("slf4j-jdk14", Calls.Slf4j.class, "slf4j-api slf4j-jdk14"),
            new Stack("log4j-to-jul", Calls.Log4j2.class, "log4j-api log4j-to-jul"),
            new Stack("jboss-to-jul", Calls.Jboss.class, "jboss-logging"),
            new Stack("jboss-to-reload4j", Calls.Jboss.class, "jboss-logging reload4j"));
    try (HostJvm host =
        HostJvm.start(
            jdk, Jars.classPath(""), RULES, "-Dlog4j2.configurationFile=hosts/log4j2-sync.xml")) {
      host.run(JulScenarios.Print.class, "INFO");
      host.run(JulScenarios.Bundle.class, "bundle");
      check(host, stacks);

      assertThat(summaries(host, "bundle")).containsExactly("3 INFO literal User {0} joined");
      for (String logger : List.of("logback", "old-logback", "old-log4j2", "slf4j-reload4j")) {
        assertUsersAreCounted(host, logger);
      }
      assertThat(host.ask("frameworks"))
          .contains("logback 5 " + 2 * Calls.EVENTS, "reload4j 10 " + 5 * Calls.EVENTS)
          .contains("jul 3 " + (5 * Calls.EVENTS + 3), "jboss-logmanager 0 0");
    }
  }

  @ParameterizedTest
  @MethodSource(JDKS)
  void bridgesToLogback(Jdk jdk) {
    String libraries =
        LOGBACK
            + " jul-to-slf4j log4j-api log4j-to-slf4j log4j-over-slf4j jboss-logging"
            + " slf4j-jdk-platform-logging";
    String provider = "-Dorg.jboss.logging.provider=slf4j";
    try (HostJvm host =
        HostJvm.start(jdk, Jars.classPath(libraries), AGENT, provider, SMALL_STACKS, VERIFY_JDK)) {
      host.run(JulScenarios.Print.class, "INFO");
      check(
          host,
          List.of(
              new Stack("jul-to-slf4j", Calls.JulToSlf4j.class, null),
              new Stack("jul-and-slf4j", Calls.JulAndSlf4j.class, null),
              new Stack("log4j-to-slf4j", Calls.Log4j2.class, null),
              new Stack("log4j-over-slf4j", Calls.Log4j1.class, null),
              new Stack("system-logger-to-slf4j", Calls.Platform.class, null),
              new Stack("jboss-to-slf4j", Calls.Jboss.class, null)));
      assertThat(host.ask("frameworks")).contains("reload4j 0 0");
    }
  }

  @ParameterizedTest
  @MethodSource(JDKS)
  void log4j2AndBridgesToIt(Jdk jdk) {
    String libraries =
        LOG4J2
            + " log4j-jul log4j-1.2-api slf4j-api log4j-slf4j2-impl jboss-logging"
            + " flogger flogger-system-backend flogger-log4j2-backend";
    try (HostJvm host = HostJvm.start(jdk, Jars.classPath(libraries), RULES)) {
      check(
          host,
          List.of(
              new Stack("log4j2", Calls.Log4j2.class, null),
              new Stack("log4j2-async-appender", Calls.Log4j2.class, null),
              new Stack("log4j2-async-logger", Calls.Log4j2.class, null),
              new Stack("slf4j-to-log4j2", Calls.Slf4j.class, null),
              new Stack("log4j1-api", Calls.Log4j1.class, null),
              new Stack("jboss-to-log4j2", Calls.Jboss.class, null),
              new Stack("bridge-handler", Calls.JulToLog4j2.class, null),
              new Stack("system-logger-to-handler", Calls.PlatformToLog4j2.class, null)));
      assertUsersAreCounted(host, "log4j2");
      assertThat(host.ask("frameworks"))
          .contains("log4j2 6 " + 8 * Calls.EVENTS, "jul 2 0", "reload4j 0 0");

      host.run(Flogging.class, "");
      host.assertCensusEqualsOutput();
      assertThat(summaries(host, Flogging.class.getName()))
          .containsExactlyInAnyOrder(
              "100 INFO literal Parcel %d left for %s", "10 WARN literal Van %d is full");
      assertThat(host.rows(Flogging.class.getName()))
          .allMatch(row -> row.get("source").getAsString().contains("Flogging.call("));
    }
  }

  @ParameterizedTest
  @MethodSource(JDKS)
  void allAsyncLog4j2AsTheLogManager(Jdk jdk) {
    try (HostJvm host =
        HostJvm.start(
            jdk,
            Jars.classPath(LOG4J2 + " log4j-jul"),
            RULES,
            ALL_ASYNC,
            SMALL_RING,
            "-Dlog4j2.enableThreadlocals=" + (jdk.version() == 17),
            "-Djava.util.logging.manager=org.apache.logging.log4j.jul.LogManager")) {
      check(
          host,
          List.of(
              new Stack("all-async", Calls.Log4j2.class, null),
              new Stack("log4j-jul", Calls.Jul.class, null)));
      assertUsersAreCounted(host, "all-async");
    }
  }

  /** Not on newer JDKs, which warn of the Disruptor that this version needs. */
  @Test
  void allAsyncOldLog4j2() {
    String classPath = Jars.classPath(OLD_LOG4J2 + " disruptor-3.4.4");
    List<String> options = new ArrayList<>(List.of(RULES, ALL_ASYNC, SMALL_RING));
    options.addAll(List.of(Jdk.tested().optionsForDisruptor3()));
    try (HostJvm host = HostJvm.start(Jdk.tested(), classPath, options.toArray(String[]::new))) {
      check(host, List.of(new Stack("all-async", Calls.Log4j2.class, null)));
      assertUsersAreCounted(host, "all-async");
    }
  }

  @ParameterizedTest
  @MethodSource(JDKS)
  void jbossLogManager(Jdk jdk) {
    String libraries = jdk.version() < 17 ? JBOSS_2 : Jars.JBOSS;
    try (HostJvm host = HostJvm.start(jdk, Jars.classPath(libraries), RULES, JBOSS_MANAGER)) {
      host.run(JulScenarios.Print.class, "INFO");
      check(
          host,
          List.of(
              new Stack("jul", Calls.Jul.class, null),
              new Stack("jboss", Calls.Jboss.class, null),
              new Stack("slf4j-to-jboss", Calls.Slf4j.class, null)));
      assertUsersAreCounted(host, "slf4j-to-jboss");
      // Version 2 loads no handler or formatter of its own unless it is configured to.
      int classes = jdk.version() < 17 ? 1 : 3;
      assertThat(host.ask("frameworks"))
          .contains("jboss-logmanager " + classes + " " + 3 * Calls.EVENTS, "jul 2 0");
    }
  }

  @Test
  void julSizesObjectsByWhatItsFormatterMadeOfThem() {
    try (HostJvm host = HostJvm.start(Jdk.tested(), Jars.classPath(""), AGENT, VERIFY_JDK)) {
      host.run(JulScenarios.Print.class, "INFO");
      assertThat(host.run(JulScenarios.LargeObjects.class, "large"))
          .as("calls of toString")
          .isEqualTo("100");
      assertThat(host.assertCensusEqualsOutput()).isEqualTo(100);

      assertThat(host.report().get("bytes").getAsLong()).isEqualTo(100 * 505L);
      assertThat(host.report().get("bytesMeaning").getAsString()).isEqualTo("message");
    }
  }

  @Test
  void julAndReload4jHaveTheBytesOfTheirFiles(@TempDir Path folder) throws IOException {
    try (HostJvm host = HostJvm.start(Jdk.tested(), Jars.classPath("reload4j"), AGENT)) {
      host.run(OtherFiles.class, folder.toString());
      host.awaitCensus();

      for (String logger : List.of("jul", "reload4j")) {
        assertThat(host.rows(logger).stream().mapToLong(row -> row.get("bytes").getAsLong()).sum())
            .as(logger)
            .isEqualTo(Files.size(folder.resolve(logger + ".log")));
      }
    }
  }

  private static void check(HostJvm host, List<Stack> stacks) {
    for (Stack stack : stacks) {
      if (stack.libraries == null) {
        host.run(stack.calls, stack.logger);
      } else {
        host.run(stack.calls, stack.logger, stack.libraries);
      }
    }
    // This comes first: before an asynchronous logger has begun, census and output agree too.
    host.awaitCensus();
    stacks.forEach(stack -> soon(() -> assertStatements(host, stack)));
    host.assertCensusEqualsOutput();
    assertThat(host.err()).isEmpty();
  }

  private static void assertStatements(HostJvm host, Stack stack) {
    boolean plain = stack.calls == Calls.Log4j1.class;
    boolean braces = stack.calls == Calls.Slf4j.class || stack.calls == Calls.Log4j2.class;
    // Each handler of a JUL logger turns the arguments into text anew.
    int handlers = stack.calls == Calls.JulAndSlf4j.class ? 2 : 1;
    String item = braces ? "{}" : "{0}";
    String order = plain ? "" : stack.calls == Calls.Jboss.class ? "%s " : item + " ";
    assertThat(summaries(host, stack.logger))
        .as(stack.logger)
        .containsExactlyInAnyOrder(
            Calls.ORDERS + " INFO literal Order " + order + "shipped",
            Calls.BUILT + " INFO built Packed <*> boxes",
            plain ? "1 WARN built <*>" : "1 WARN literal Stock of " + item + " is low",
            handlers + " INFO literal Describing an item",
            "1 ERROR literal Payment failed java.lang.IllegalStateException");
  }

  private static void assertUsersAreCounted(HostJvm host, String logger) {
    JsonObject orders = host.rows(logger).get(0);
    assertThat(orders.getAsJsonObject("distinct").get("users").getAsLong()).as(logger).isEqualTo(5);
  }

  private static List<String> summaries(HostJvm host, String logger) {
    return host.rows(logger).stream()
        .map(
            row ->
                String.join(
                        " ",
                        row.get("events").getAsString(),
                        row.get("level").getAsString(),
                        row.get("literal").getAsBoolean() ? "literal" : "built",
                        row.get("template").getAsString(),
                        row.get("exception").isJsonNull() ? "" : row.get("exception").getAsString())
                    .strip())
        .toList();
  }
}
