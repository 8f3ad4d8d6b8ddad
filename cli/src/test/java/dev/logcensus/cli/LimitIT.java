package dev.logcensus.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.logcensus.testkit.CensusProbe;
import dev.logcensus.testkit.Child;
import dev.logcensus.testkit.Jdk;
import org.junit.jupiter.api.Test;

class LimitIT {
  @Test
  void aJvmWithTwoCensusesIsLimitedThroughJmx() {
    try (Child shop = Cli.shop(Jdk.current(), "appender wordless second")) {
      long pid = shop.pid();
      String text = idOf(pid, "<*>");
      assertThat(Cli.run("limit", pid, text, "--rate", "0").succeeds().out())
          .startsWith("This row may be several statements")
          .containsOnlyOnce("several")
          .contains("is muted for 1h");
      assertThat(Cli.run("top", pid).succeeds().out()).contains("[limited] <*>");
      assertThat(Cli.run("show", pid, text).succeeds().out())
          .contains("logcensus limit " + pid + " " + text);
      Cli.run("tail", pid, text, "--wait", "0.1").fails(3, "It is limited");
      assertThat(Cli.run("limit", pid, "--off").succeeds().out())
          .startsWith("Lifted the limit of " + text)
          .hasLineCount(1);
      Cli.run("limit", pid, "0123456789abcdef").fails(2, "lists no statement");
    }
  }

  @Test
  void aGuardedJvmIsLimitedAndTailedThroughItsAgent() {
    String guard = "-Djavax.management.builder.initial=" + GuardedServers.class.getName();
    try (Child shop = Cli.shop(Jdk.current(), "mbeans console steady", guard)) {
      long pid = shop.pid();
      String id = idOf(pid, "Charging card {} for order {} failed");
      Cli tail = Cli.run("tail", pid, id, "-n", "1").succeeds();
      assertThat(tail.err()).containsOnlyOnce("Masking done later");
      assertThat(Cli.run("tail", "--help").succeeds().out()).contains("Masking done later");
      assertThat(tail.out())
          .startsWith("ERROR Charging card *** for order")
          .contains("SocketTimeoutException", "\tat dev.logcensus.cli.Shop.burst");
      Cli.run("limit", pid, id, "--rate", "1 per 10 s").succeeds();
      shop.awaitLine("ERROR logcensus limit: statement " + id);
      assertThat(Cli.run("limit", pid).succeeds().out()).startsWith(id).contains("1/10s");
    }
  }

  @Test
  void oneCommandLimitsSeveralStatementsOrALogger() {
    try (Child shop = Cli.shop(Jdk.current(), "mbeans console steady")) {
      long pid = shop.pid();
      String failed = idOf(pid, "Charging card {} for order {} failed");
      String missed = idOf(pid, "Cache miss for product {}");
      Cli.run("limit", pid, missed, failed, "--sample", "5%").fails(2, "which a sample spares");
      assertThat(Cli.run("limit", pid).succeeds().out()).doesNotContain(missed);

      assertThat(
              Cli.run("limit", pid, missed, failed, "--traces=1/h", "--sample=5%", "--key=traceId")
                  .succeeds()
                  .out())
          .containsOnlyOnce("sampled at 5% of the values of traceId for 1h")
          .containsOnlyOnce("limited to whole stack traces at 1/h");
      shop.awaitLine(
          "SocketTimeoutException: trace omitted by logcensus, from dev.logcensus.cli.Shop");
      assertThat(Cli.run("top", pid, "--window=all").succeeds().out()).contains("TRACES OMITTED");

      Cli.run("limit", pid, "--logger", "com.shop").fails(2, "say what to do");
      Cli.run("limit", pid, "--logger", "com.shop", "--traces", "1/m").succeeds();
      assertThat(Cli.run("limit", pid, failed, "--off").succeeds().out())
          .contains("name the logger com.shop to lift it");
      assertThat(Cli.run("limit", pid, "--logger", "com.shop", "--off").succeeds().out())
          .contains(missed, "of com.shop");
    }
  }

  @Test
  void badArgumentsAreRefusedBeforeAnyJvmIsTouched() {
    Cli.run("limit", "4242", "6f91db33", "--rate", "10").fails(2, "such as 1/s");
    Cli.run("limit", "4242", "6f91db33", "--for", "30").fails(2, "such as 30m");
    Cli.run("limit", "4242", "--rate", "1/s").fails(2, "name the statement");
    Cli.run("limit", "4242", "--sample", "5%").fails(2, "name the statement");
    Cli.run("limit", "4242", "6f91db33", "--sample", "5").fails(2, "percent sign");
    Cli.run("limit", "4242", "6f91db33", "--key", "traceId").fails(2, "belongs to a sample");
    Cli.run("limit", "app.log", "6f91db33").fails(2, "a running JVM");
  }

  private static String idOf(long pid, String template) {
    return CensusProbe.rows(Cli.run("top", pid, "--json", "--window=all").json()).stream()
        .filter(row -> row.get("template").getAsString().equals(template))
        .map(row -> row.get("id").getAsString().substring(0, 8))
        .findFirst()
        .orElseThrow();
  }
}
