package dev.logcensus.agent;

import static dev.logcensus.agent.FrameworksIT.ALL_ASYNC;
import static dev.logcensus.agent.FrameworksIT.JBOSS_MANAGER;
import static dev.logcensus.agent.FrameworksIT.OLD_LOG4J2;
import static dev.logcensus.agent.FrameworksIT.OLD_SLF4J;
import static dev.logcensus.agent.FrameworksIT.SMALL_RING;
import static dev.logcensus.agent.HostJvm.soon;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import com.shop.Calls;
import com.shop.JulScenarios;
import com.shop.LazyCalls;
import com.shop.Log4jChanges;
import com.shop.Log4jFlood;
import com.shop.Shutdowns;
import com.shop.WordlessCalls;
import dev.logcensus.agent.FrameworksIT.Stack;
import dev.logcensus.testkit.Jdk;
import java.io.File;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Limits and tails statements in every framework, and checks the figures against the output. */
class LimitsIT {
  private static final String RULES = HostJvm.AGENT + "=rules=hosts/rules.yaml";

  @Test
  void frameworksSideBySideUnderTheAgent() throws Exception {
    try (HostJvm host = start("", RULES, "-Dlog4j2.configurationFile=hosts/log4j2-sync.xml")) {
      host.run(JulScenarios.Print.class, "INFO");
      List<Stack> stacks =
          List.of(
              new Stack("logback", Calls.Slf4j.class, Jars.LOGBACK),
              new Stack("fluent", LazyCalls.Fluent.class, Jars.LOGBACK),
              new Stack(
                  "old-logback",
                  Calls.Slf4j.class,
                  OLD_SLF4J + " logback-core-1.2.13 logback-classic-1.2.13"),
              new Stack("old-log4j2", Calls.Log4j2.class, OLD_LOG4J2),
              new Stack("jul", Calls.Jul.class, null),
              new Stack("reload4j", Calls.Log4j1.class, "reload4j"),
              new Stack("slf4j-reload4j", Calls.Slf4j.class, "slf4j-api slf4j-reload4j reload4j"));
      muteAndCheck(host, stacks);
      assertThat(tail(host, stacks.get(5), "Packed"))
          .startsWith("OUT INFO reload4j Packed 0 boxes");

      String id = idOf(host, "jul", "Order");
      host.ask("invoke", "limit", id, "0", "");
      run(host, stacks.get(4));
      assertThat(host.attach(Jars.AGENT, "detach")).isEqualTo("detached");
      assertThat(host.out()).contains(id + " is written in full again: logcensus has stopped");
      long before = lines(host, "jul", "Order");
      run(host, stacks.get(4));
      assertThat(lines(host, "jul", "Order")).isEqualTo(before + Calls.ORDERS);
      assertThat(host.ask("threads")).isEqualTo("0");
    }
  }

  @Test
  void bridgesToLogbackUnderTheAgent() {
    try (HostJvm host = start(Jars.LOGBACK + " jul-to-slf4j log4j-api log4j-to-slf4j", RULES)) {
      host.run(JulScenarios.Print.class, "INFO");
      muteAndCheck(
          host,
          List.of(
              new Stack("jul-to-slf4j", Calls.JulToSlf4j.class, null),
              new Stack("jul-and-slf4j", Calls.JulAndSlf4j.class, null),
              new Stack("log4j-to-slf4j", Calls.Log4j2.class, null)));
      muteWordless(host, WordlessCalls.Slf4j.class, "wordless");
      checkTotalAtShutdown(
          host, new Stack("log4j-to-slf4j", Calls.Log4j2.class, null), Shutdowns.Logback.class);
    }
  }

  @Test
  void log4j2UnderTheAgent() {
    try (HostJvm host = start(Jars.LOG4J2 + " slf4j-api log4j-slf4j2-impl", RULES)) {
      List<Stack> stacks =
          List.of(
              new Stack("log4j2", Calls.Log4j2.class, null),
              new Stack("lambdas", LazyCalls.Lambdas.class, null),
              new Stack("log4j2-async-appender", Calls.Log4j2.class, null),
              new Stack("log4j2-async-logger", Calls.Log4j2.class, null),
              new Stack("slf4j-to-log4j2", Calls.Slf4j.class, null));
      muteAndCheck(host, stacks);
      assertThat(tail(host, stacks.get(2), "Order"))
          .isEqualTo(
              "OUT INFO log4j2-async-appender Order 0 shipped |OUT INFO log4j2-async-appender Order 1 shipped ");
      checkThatAnExceptionAmongTheArgumentsMakesAnotherStatement(host);
      checkTotalAtShutdown(host, stacks.get(3), Shutdowns.Log4j2.class);
    }
  }

  @Test
  void allAsyncLog4j2UnderTheAgent() {
    try (HostJvm host = start(Jars.LOG4J2, RULES, ALL_ASYNC, SMALL_RING)) {
      muteAndCheck(
          host,
          List.of(
              new Stack("all-async", Calls.Log4j2.class, null),
              new Stack("lambdas", LazyCalls.Lambdas.class, null)));
      muteWordless(host, WordlessCalls.Log4j2.class, "wordless");
      checkTotalAtShutdown(
          host, new Stack("all-async", Calls.Log4j2.class, null), Shutdowns.Log4j2.class);
    }
  }

  @Test
  void jbossLogManagerUnderTheAgent() {
    try (HostJvm host = start(Jars.JBOSS, RULES, JBOSS_MANAGER)) {
      host.run(JulScenarios.Print.class, "INFO");
      muteAndCheck(
          host,
          List.of(
              new Stack("jboss", Calls.Jboss.class, null),
              new Stack("slf4j-to-jboss", Calls.Slf4j.class, null)));
    }
  }

  @Test
  void theLogbackAppender() {
    try (HostJvm host =
        withAppender(Jars.LOGBACK, "-Dlogback.configurationFile=hosts/logback-both.xml")) {
      Stack plain = new Stack("logback", Calls.Slf4j.class, null);
      muteAndCheck(host, List.of(plain, new Stack("fluent", LazyCalls.Fluent.class, null)));
      assertThat(tail(host, plain, "Packed"))
          .isEqualTo("OUT INFO logback Packed *** boxes |OUT INFO logback Packed *** boxes ");
      muteWordless(host, WordlessCalls.Slf4j.class, "wordless");
      checkTotalAtShutdown(host, plain, Shutdowns.Logback.class);
    }
  }

  @Test
  void theLog4jAppender() {
    try (HostJvm host =
        withAppender(Jars.LOG4J2, "-Dlog4j2.configurationFile=hosts/log4j2-both.xml")) {
      Stack plain = new Stack("log4j2", Calls.Log4j2.class, null);
      muteAndCheck(
          host,
          List.of(
              plain,
              new Stack("child", Calls.Log4j2.class, null),
              new Stack("async", Calls.Log4j2.class, null),
              new Stack("async.lambdas", LazyCalls.Lambdas.class, null),
              new Stack("lambdas", LazyCalls.Lambdas.class, null)));
      assertThat(tail(host, plain, "Order"))
          .isEqualTo("OUT INFO log4j2 Order 0 shipped |OUT INFO log4j2 Order 1 shipped ");
      muteWordless(host, WordlessCalls.Log4j2.class, "async.wordless");
      checkTotalAtShutdown(host, plain, Shutdowns.Log4j2.class);
    }
  }

  /** Before version 2.21, an asynchronous logger asks its filter three times about each event. */
  @Test
  void theLog4jAppenderOnAnOldVersion() {
    try (HostJvm host =
        withAppender(
            OLD_LOG4J2 + " disruptor-3.4.4", "-Dlog4j2.configurationFile=hosts/log4j2-both.xml")) {
      muteAndCheck(
          host,
          List.of(
              new Stack("async", Calls.Log4j2.class, null),
              new Stack("async.lambdas", LazyCalls.Lambdas.class, null)));
    }
  }

  @Test
  void theAppendersLimitWhatTheApplicationsOwnFiltersAccept() {
    try (HostJvm host =
        withAppender(Jars.LOGBACK, "-Dlogback.configurationFile=hosts/logback-accepting.xml")) {
      muteAndCheck(
          host,
          List.of(
              new Stack("logback", Calls.Slf4j.class, null),
              new Stack("twice.fluent", LazyCalls.Fluent.class, null)));
    }
    try (HostJvm host =
        withAppender(Jars.LOG4J2, "-Dlog4j2.configurationFile=hosts/log4j2-accepting.xml")) {
      muteAndCheck(
          host,
          List.of(
              new Stack("log4j2", Calls.Log4j2.class, null),
              new Stack("lambdas", LazyCalls.Lambdas.class, null)));
    }
  }

  @Test
  void theLog4jAppenderPutsItsFilterBack() {
    try (HostJvm host =
        withAppender(Jars.LOG4J2, "-Dlog4j2.configurationFile=hosts/log4j2-both.xml")) {
      Stack plain = new Stack("log4j2", Calls.Log4j2.class, null);
      muteOrders(host, plain);

      host.run(Log4jChanges.RemoveFilters.class, plain.logger());
      run(host, plain);

      soon(() -> assertThat(sum(host, plain.logger(), "suppressed")).isEqualTo(Calls.ORDERS));
    }
  }

  /** The caller would wait for the output, which a flood may have blocked. */
  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void theCallerOfAnAsyncLoggerWritesNoNoticeItself(boolean isAgent) {
    try (HostJvm host =
        isAgent
            ? start(
                Jars.LOG4J2,
                RULES,
                "-Dlog4j2.configurationFile=hosts/log4j2-sync.xml",
                ALL_ASYNC,
                SMALL_RING)
            : withAppender(Jars.LOG4J2, "-Dlog4j2.configurationFile=hosts/log4j2-both.xml")) {
      Stack async = new Stack("async", Calls.Log4j2.class, null);
      muteOrders(host, async);
      host.run(Log4jChanges.ShowThreads.class, async.logger());

      run(host, async);

      soon(() -> assertThat(host.out()).containsPattern("notice on (logcensus|Log4j2)-"));
    }
  }

  /** Only the logger's own thread sees these messages, so the limit is applied there. */
  @Test
  void theLog4jAppenderBehindAllAsyncLoggers() {
    try (HostJvm host =
        withAppender(
            Jars.LOG4J2,
            "-Dlog4j2.configurationFile=hosts/log4j2-both.xml",
            ALL_ASYNC,
            SMALL_RING)) {
      Stack lambdas = new Stack("lambdas", LazyCalls.Lambdas.class, null);
      run(host, lambdas);
      soon(() -> assertThat(host.ask("names")).contains("type=Census"));
      soon(() -> rowOf(host, "lambdas", "Payment"));
      host.ask("invoke", "limit", idOf(host, "lambdas", "Order"), "5/h", "");

      run(host, lambdas);

      soon(
          () ->
              assertThat(rowOf(host, "lambdas", "Payment").get("events").getAsInt()).isEqualTo(2));
      assertThat(rowOf(host, "lambdas", "Order").get("suppressed").getAsInt())
          .isEqualTo(Calls.ORDERS - 5);
      assertThat(lines(host, "lambdas", "Order")).isEqualTo(Calls.ORDERS + 5);
      checkTotalAtShutdown(host, lambdas, Shutdowns.Log4j2.class);
    }
  }

  @Test
  void aJvmThatExitsWritesWhatItsLimitsHaveSuppressed() {
    try (HostJvm host = start("", HostJvm.AGENT + "=rules=hosts/limits.yaml")) {
      host.run(JulScenarios.Print.class, "INFO");
      List<Stack> stacks =
          List.of(
              new Stack("jul", Calls.Jul.class, null),
              new Stack("reload4j", Calls.Log4j1.class, "reload4j"),
              new Stack("logback", Calls.Slf4j.class, Jars.LOGBACK));
      stacks.forEach(stack -> run(host, stack));
      soon(() -> assertThat(host.ask("names")).contains("type=Census"));
      List<String> ids = stacks.stream().map(it -> idOf(host, it.logger(), "Order")).toList();
      stacks.forEach(stack -> run(host, stack));

      host.terminate();

      for (int i = 0; i < stacks.size(); i++) {
        long unwritten = 2 * Calls.ORDERS - lines(host, stacks.get(i).logger(), "Order");
        assertThat(host.out()).containsOnlyOnce(totalLine(ids.get(i), unwritten));
      }
    }
  }

  /** The first calls may pass while their code is read, and after that none does. */
  private static void muteWordless(HostJvm host, Class<?> calls, String logger) {
    long inARun = Long.parseLong(host.run(calls, logger));
    soon(() -> assertThat(sum(host, logger, "events")).isEqualTo(inARun));
    for (JsonObject row : host.rows(logger)) {
      host.ask("invoke", "limit", row.get("id").getAsString(), "0", "");
    }
    soon(
        () -> {
          long before = sum(host, logger, "suppressed");
          host.run(calls, logger);
          assertThat(sum(host, logger, "suppressed")).isEqualTo(before + inARun);
        });
  }

  private static void muteOrders(HostJvm host, Stack stack) {
    run(host, stack);
    soon(() -> assertThat(host.ask("names")).contains("type=Census"));
    soon(() -> rowOf(host, stack.logger(), "Payment"));
    host.ask("invoke", "limit", idOf(host, stack.logger(), "Order"), "0", "");
  }

  private static long sum(HostJvm host, String logger, String field) {
    return host.rows(logger).stream().mapToLong(row -> row.get(field).getAsLong()).sum();
  }

  private static void checkTotalAtShutdown(HostJvm host, Stack stack, Class<?> shutdown) {
    String id = idOf(host, stack.logger(), "Order");
    host.ask("invoke", "limit", id, "0", "");
    long before = sum(host, stack.logger(), "suppressed");
    run(host, stack);
    soon(
        () -> assertThat(sum(host, stack.logger(), "suppressed")).isEqualTo(before + Calls.ORDERS));
    host.run(shutdown, "");
    assertThat(host.out()).containsOnlyOnce(totalLine(id, Calls.ORDERS));
    assertThat(host.out() + host.err()).doesNotContain("Ignoring log event");
  }

  private static String totalLine(String id, long suppressed) {
    return "logcensus limit: statement %s has had %s events suppressed so far."
        .formatted(id, suppressed);
  }

  private static void checkThatAnExceptionAmongTheArgumentsMakesAnotherStatement(HostJvm host) {
    host.run(Log4jFlood.class, "5");
    soon(() -> assertThat(host.rows("flood")).hasSize(2));
    JsonObject flood = host.rows("flood").get(0);
    assertThat(flood.get("events").getAsLong()).isEqualTo(10);
    host.ask("invoke", "limit", flood.get("id").getAsString(), "0", "");
    host.run(Log4jFlood.class, "1000");

    assertThat(host.rows("flood"))
        .extracting(row -> row.get("suppressed").getAsInt())
        .containsExactly(2000, 0);
    soon(() -> assertThat(lines(host, "flood", "Retry")).isEqualTo(13 + 3));
  }

  /** Runs each stack three times: freely, under limits, and after they were lifted. */
  private static void muteAndCheck(HostJvm host, List<Stack> stacks) {
    stacks.forEach(stack -> run(host, stack));
    soon(() -> assertThat(host.ask("names")).contains("type=Census"));
    stacks.forEach(stack -> soon(() -> rowOf(host, stack.logger(), "Payment")));
    long inARun = host.events();
    for (Stack stack : stacks) {
      host.ask("invoke", "limit", idOf(host, stack.logger(), "Order"), "5/h", "10m");
      host.ask("invoke", "limit", idOf(host, stack.logger(), "Packed"), "0", "");
      host.ask("invoke", "limit", idOf(host, stack.logger(), "Payment"), "0", "");
    }
    stacks.forEach(stack -> run(host, stack));
    host.ask("invoke", "unlimit", "");
    stacks.forEach(stack -> run(host, stack));
    for (Stack stack : stacks) {
      soon(() -> check(host, stack.logger(), "Order", Calls.ORDERS, 5));
      soon(() -> check(host, stack.logger(), "Packed", Calls.BUILT, 0));
      soon(() -> check(host, stack.logger(), "Payment", 1, 0));
    }
    assertThat(host.events()).isEqualTo(3 * inARun);
    assertThat(host.report().toString()).doesNotContain("logcensus limit");
    assertThat(host.attribute("InternalErrors"))
        .as(() -> host.attribute("LastInternalError"))
        .isEqualTo("0");
  }

  private static void check(HostJvm host, String logger, String word, long inARun, long allowed) {
    JsonObject row = rowOf(host, logger, word);
    String id = row.get("id").getAsString();
    long suppressed = inARun - allowed;
    assertThat(row.get("events").getAsLong()).as("%s", row).isEqualTo(3 * inARun);
    assertThat(row.get("suppressed").getAsLong()).as("%s", row).isEqualTo(suppressed);
    assertThat(lines(host, logger, word)).as("%s", row).isEqualTo(3 * inARun - suppressed);
    assertThat(lines(host, logger, "logcensus limit: statement " + id)).as("%s", row).isEqualTo(2);
    assertThat(host.out())
        .contains(id + " is written in full again: the limit was lifted. It had " + suppressed);
  }

  private static String tail(HostJvm host, Stack stack, String word) {
    host.ask("tail", idOf(host, stack.logger(), word));
    run(host, stack);
    return host.ask("tailed");
  }

  private static long lines(HostJvm host, String logger, String start) {
    Pattern line = Pattern.compile("OUT \\w+ " + logger + " " + start + " .*");
    return host.out().lines().filter(line.asMatchPredicate()).count();
  }

  private static String idOf(HostJvm host, String logger, String word) {
    return rowOf(host, logger, word).get("id").getAsString();
  }

  private static JsonObject rowOf(HostJvm host, String logger, String word) {
    List<JsonObject> rows =
        host.rows(logger).stream()
            .filter(row -> row.get("template").getAsString().startsWith(word))
            .toList();
    assertThat(rows).as("%s in %s", word, logger).hasSize(1);
    return rows.get(0);
  }

  private static void run(HostJvm host, Stack stack) {
    if (stack.libraries() == null) {
      host.run(stack.calls(), stack.logger());
    } else {
      host.run(stack.calls(), stack.logger(), stack.libraries());
    }
  }

  private static HostJvm start(String libraries, String... options) {
    return HostJvm.start(Jdk.tested(), Jars.classPath(libraries), options);
  }

  private static HostJvm withAppender(String libraries, String... options) {
    return HostJvm.start(
        Jdk.tested(), Jars.classPath(libraries) + File.pathSeparator + Jars.APPENDER, options);
  }
}
