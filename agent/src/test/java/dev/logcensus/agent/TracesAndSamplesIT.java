package dev.logcensus.agent;

import static dev.logcensus.agent.HostJvm.soon;
import static dev.logcensus.agent.Way.AGENT;
import static dev.logcensus.agent.Way.APPENDER;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import com.google.gson.JsonObject;
import com.shop.Outage;
import dev.logcensus.testkit.Child;
import dev.logcensus.testkit.Jdk;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Omits traces and samples requests in every framework, and holds the census to the log file. */
class TracesAndSamplesIT {
  private static final String RULES =
      "limits: [{ traces: 1/h }, { logger: web, sample: 25%, key: traceId }]";
  private static final String ASYNC = "-Dshop.async=true";
  private static final String NEW_EVENTS = "-Dlog4j2.enableThreadlocals=false";
  private static final String NOTE = ": trace omitted by logcensus";

  /** Every JVM, and every later release, must keep these of the first requests. */
  private static final List<Integer> FIRST_KEPT = List.of(1, 2, 4, 8, 14, 16, 24, 32);

  @TempDir Path folder;

  static Stream<Arguments> stacks() {
    String oldLogback = FrameworksIT.OLD_SLF4J + " logback-core-1.2.13 logback-classic-1.2.13";
    String oldLog4j = FrameworksIT.OLD_LOG4J2 + " disruptor-3.4.4";
    return Stream.of(
        arguments(AGENT, Outage.Logback.class, Jars.LOGBACK, ""),
        arguments(AGENT, Outage.Log4j2.class, Jars.LOG4J2, ""),
        arguments(AGENT, Outage.Log4j2.class, oldLog4j, FrameworksIT.ALL_ASYNC),
        arguments(AGENT, Outage.Reload4j.class, "reload4j", ""),
        arguments(AGENT, Outage.Jul.class, "", ""),
        arguments(AGENT, Outage.Jboss.class, Jars.JBOSS, FrameworksIT.JBOSS_MANAGER),
        arguments(APPENDER, Outage.Logback.class, Jars.LOGBACK, ASYNC),
        arguments(APPENDER, Outage.Logback.class, oldLogback, ""),
        arguments(APPENDER, Outage.Log4j2.class, Jars.LOG4J2, ""),
        arguments(APPENDER, Outage.Log4j2.class, Jars.LOG4J2, NEW_EVENTS),
        arguments(APPENDER, Outage.Log4j2.class, Jars.LOG4J2, NEW_EVENTS + " " + ASYNC),
        arguments(APPENDER, Outage.Log4j2.class, oldLog4j, NEW_EVENTS + " " + ASYNC),
        arguments(APPENDER, Outage.Log4j2.class, Jars.LOG4J2, FrameworksIT.ALL_ASYNC));
  }

  @ParameterizedTest
  @MethodSource("stacks")
  void everyErrorKeepsItsLineAndEveryRequestStaysWhole(
      Way way, Class<?> program, String libraries, String options) throws IOException {
    try (HostJvm host = start(way, libraries, options)) {
      List<String> events = run(host, program);

      checkTraces(host, events);
      checkSample(host, events, program != Outage.Jul.class);
      assertThat(events)
          .filteredOn(it -> it.contains("logcensus limit: "))
          .hasSize(2)
          .anyMatch(it -> it.contains("each statement is limited to whole stack traces at 1/h"))
          .anyMatch(it -> it.contains("of web at TRACE, DEBUG, INFO is sampled at 25%"));
      assertThat(host.attribute("InternalErrors"))
          .as(() -> host.attribute("LastInternalError"))
          .isEqualTo("0");
    }
  }

  @Test
  void onTheModulePathTheAgentOmitsTracesAndTheAppenderSaysThatItCannot() throws IOException {
    String modules =
        "--add-modules=ch.qos.logback.classic --module-path="
            + Child.classPath(Jars.named(Jars.LOGBACK).toArray(Path[]::new));
    try (HostJvm host = start(AGENT, "", modules)) {
      checkTraces(host, run(host, Outage.Logback.class));
    }
    try (HostJvm host = start(APPENDER, "", modules)) {
      assertThat(run(host, Outage.Logback.class)).noneMatch(it -> it.contains("trace omitted"));
      assertThat(host.ask("invoke", "limits"))
          .contains("0 omitted so far", "cannot leave out stack traces", "classic.spi=");
    }
  }

  private HostJvm start(Way way, String libraries, String options) throws IOException {
    List<String> all =
        way.options(
            "-Dlogcensus.rules=" + Files.writeString(folder.resolve("rules.yaml"), RULES),
            "-Dlog4j2.asyncLoggerRingBufferSize=4096",
            "-Dlog4j2.asyncLoggerConfigRingBufferSize=4096");
    all.addAll(options.isEmpty() ? List.of() : List.of(options.split(" ")));
    return HostJvm.start(Jdk.tested(), way.classPath(libraries), all.toArray(String[]::new));
  }

  private List<String> run(HostJvm host, Class<?> program) throws IOException {
    Path log = Files.createTempFile(folder, "outage", ".log");
    host.run(program, log.toString());
    soon(() -> assertThat(host.ask("names")).contains("type=Census"));
    return List.of(Files.readString(log).split("(?m)^(?=(?:INFO|WARN|ERROR) )"));
  }

  private static void checkTraces(HostJvm host, List<String> events) {
    for (String word : List.of("Payment", "Attempt")) {
      List<String> own = events.stream().filter(it -> it.contains(" " + word + " ")).toList();
      assertThat(own)
          .extracting(it -> it.lines().findFirst().orElseThrow())
          .doesNotHaveDuplicates()
          .hasSize(Outage.REQUESTS)
          .allMatch(
              Pattern.compile(
                      word.equals("Payment")
                          ? "ERROR bank \\[PAGE] \\[r(\\d+)] pay Payment \\1 failed"
                          : "WARN bank \\[\\w*] \\[r(\\d+)] retry Attempt \\1 failed")
                  .asMatchPredicate());
      List<String> whole = own.stream().filter(it -> !it.contains(NOTE)).toList();
      // Built text has one more of each cause before its code has been read.
      assertThat(whole)
          .hasSizeBetween(2, 4)
          .anyMatch(it -> it.contains("\tat com.shop.Outage.refuse("))
          .anyMatch(it -> it.contains("\tat com.shop.Outage.timeOut("));
      String logged =
          word.equals("Payment")
              ? "java.lang.IllegalStateException" + NOTE + ", root cause java.net.\\w+"
              : "java.net.\\w+" + NOTE;
      assertThat(own)
          .filteredOn(it -> it.contains(NOTE))
          .allSatisfy(
              it ->
                  assertThat(it)
                      .matches(
                          ".*\n(\\S+TraceOmitted: )?"
                              + logged
                              + ", from com.shop.Outage.(refuse|timeOut)\\(Outage.java:\\d+\\)\n"));
      soon(() -> checkRows(host, word, own, own.size() - whole.size()));
    }
  }

  private static void checkRows(HostJvm host, String word, List<String> written, long omitted) {
    List<JsonObject> rows =
        host.rows("bank").stream().filter(row -> row.toString().contains(word + " ")).toList();
    assertThat(rows).hasSize(word.equals("Payment") ? 1 : 2);
    assertThat(sum(rows, "events"))
        .as(() -> host.rows("bank").toString())
        .isEqualTo(Outage.REQUESTS);
    assertThat(sum(rows, "suppressed")).isZero();
    assertThat(sum(rows, "tracesOmitted")).isEqualTo(omitted);
    assertThat(sum(rows, "bytes")).isEqualTo(String.join("", written).length());
    assertThat(sum(rows, "bytesSaved")).isGreaterThan(50 * omitted);
    assertThat(rows).allMatch(row -> row.get("limited").getAsBoolean());
    assertThat(rows.toString()).doesNotContain("TraceOmitted", "4111");
    assertThat(rows.stream().flatMap(row -> row.getAsJsonArray("causes").asList().stream()))
        .extracting(cause -> cause.getAsJsonObject().get("events").getAsInt())
        .containsExactlyInAnyOrder(
            Outage.REQUESTS / Outage.RARE, Outage.REQUESTS - Outage.REQUESTS / Outage.RARE);
  }

  private static void checkSample(HostJvm host, List<String> events, boolean hasMdc) {
    List<Integer> began = requestsWith("Began a request", events);
    List<Integer> ended = requestsWith("Ended request", events);
    assertThat(requestsWith("Slow request", events)).hasSize(Outage.REQUESTS);
    assertThat(began.size() + ended.size()).isBetween(160, 240);
    if (hasMdc) {
      assertThat(began).isEqualTo(ended).startsWith(FIRST_KEPT.toArray(Integer[]::new));
    } else {
      assertThat(host.ask("invoke", "limits"))
          .contains("Events without traceId are sampled one by one: 800 so far");
    }
    soon(
        () -> {
          assertThat(sum(host.rows("web"), "events")).isEqualTo(3 * Outage.REQUESTS + 1);
          assertThat(began.size() + ended.size() + sum(host.rows("web"), "suppressed"))
              .isEqualTo(2 * Outage.REQUESTS);
        });
  }

  private static List<Integer> requestsWith(String words, List<String> events) {
    return events.stream()
        .filter(it -> it.contains(words))
        .map(it -> Integer.valueOf(it.replaceFirst("(?s).*?\\[r(\\d+)].*", "$1")))
        .sorted()
        .toList();
  }

  private static long sum(List<JsonObject> rows, String field) {
    return rows.stream().mapToLong(row -> row.get(field).getAsLong()).sum();
  }
}
