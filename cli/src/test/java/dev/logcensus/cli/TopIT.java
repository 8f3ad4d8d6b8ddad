package dev.logcensus.cli;

import static dev.logcensus.testkit.CensusProbe.rows;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.google.gson.JsonObject;
import dev.logcensus.internal.exchange.Request;
import dev.logcensus.testkit.Child;
import dev.logcensus.testkit.Jdk;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;

/** Against JVMs in which an appender's census runs. */
@EnabledOnOs(OS.LINUX)
class TopIT {
  private static Child shop;

  @BeforeAll
  static void start() {
    shop = Cli.shop(Jdk.current(), "appender burst");
  }

  @AfterAll
  static void stop() {
    shop.close();
  }

  @Test
  void jsonIsTheReportAndNothingElse() {
    Cli top = Cli.run("top", shop.pid(), "--window", "all", "--json");

    JsonObject report = top.json();
    assertThat(top.err()).isEmpty();
    assertThat(report.get("events").getAsLong()).isEqualTo(128);
    assertThat(rows(report))
        .extracting(row -> row.get("weight").getAsLong())
        .containsExactly(700L, 200L, 100L, 1L);
    assertThat(rows(report).get(3).get("template").getAsString()).isEqualTo(Shop.HOSTILE);
    assertThat(top.out()).doesNotContain("\033", "\007");
  }

  @Test
  void filtersLeaveTheRestInOther() {
    Cli top =
        Cli.run(
            "top",
            shop.pid(),
            "-w",
            "all",
            "--by=events",
            "--level=warning",
            "--logger=*.payments",
            "--support=10%");

    assertThat(top.succeeds().out())
        .containsPattern("1 +15.6% .* 20 .*WARN +com.shop.payments.Retry +Retrying \\{} in")
        .containsPattern("84.4% .* 108 .*\\(other\\)")
        .doesNotContain("Charging", "Cache", "\033");
  }

  @Test
  void aTerminalGetsColourAndItsOwnWidth() {
    String command = "stty cols 80 rows 40; '%s' top %s -w all".formatted(Cli.SCRIPT, shop.pid());
    ProcessBuilder terminal =
        Cli.command(Map.of("TERM", "xterm")).command("script", "-qec", command, "/dev/null");

    String shown = Cli.finish(terminal).succeeds().out();

    assertThat(shown).contains("\033[31mERROR").doesNotContain("\033]", "\007");
    assertThat(shown.replaceAll("\033\\[\\d+m", "").lines())
        .allMatch(line -> line.length() <= 80)
        .contains("   Charging card {} for order {} failed  [java.net.SocketTimeoutException]");
  }

  @Test
  void watchingEndsQuietlyWhenThePipeCloses() throws Exception {
    Process watch =
        Cli.command(Map.of(), "top", shop.pid(), "--window=all", "--csv", "--interval=0.1").start();
    try {
      assertThat(watch.inputReader().readLine()).startsWith("\"time\",\"rank\"");
      watch.getInputStream().close();

      assertThat(watch.getErrorStream()).isEmpty();
      assertThat(watch.waitFor()).isZero();
    } finally {
      watch.destroyForcibly();
    }
  }

  @Test
  void aFullDiskIsAnError() {
    ProcessBuilder full =
        Cli.command(Map.of()).command("sh", "-c", "\"$0\" ps >/dev/full", Cli.SCRIPT.toString());

    Cli.finish(full).fails(4, "cannot write the output");
  }

  @Test
  void psListsWithoutArgumentsAndWithoutAttaching() {
    try (Child plain = Cli.shop(Jdk.current(), "burst")) {
      String listed = Cli.run("ps").succeeds().out();

      assertThat(listed)
          .containsPattern(shop.pid() + " .* yes +dev.logcensus.cli.Shop\n")
          .containsPattern(plain.pid() + " .* no +dev.logcensus.cli.Shop\n")
          .doesNotContain("hunter2");
      assertThat(Path.of("/tmp/.java_pid" + plain.pid())).doesNotExist();
    }
  }

  @Test
  void explainAsksTheJvm() {
    assertThat(Cli.run("explain", shop.pid(), "com.shop.A", "severe").succeeds().out())
        .contains("com.shop.A", "error", "100");
  }

  @Test
  void twoCensusesAreMergedAndWatchingSaysWhenTheJvmHasGone() {

    try (Child two = Cli.shop(Jdk.newest(), "appender burst second");
        Child watch = Child.start(Cli.command(Map.of(), "top", two.pid(), "--interval=0.1"))) {
      assertThat(watch.awaitLine("events,")).startsWith("256 events").endsWith("4 statements");
      assertThat(watch.awaitLine("▁")).contains(" 1,400 ", "Charging card");

      two.terminate();

      assertThat(watch.awaitExit()).isEqualTo(3);
      assertThat(watch.err()).contains("JVM " + two.pid() + " has gone away").hasLineCount(1);
      assertThat(watch.out()).doesNotContain("\033");
    }
  }

  @Test
  void aCensusIsReadWithoutAttaching() {
    try (Child closed =
        Cli.shop(
            Jdk.current(),
            "appender burst",
            "-XX:+DisableAttachMechanism",
            "-Djava.io.tmpdir=/nowhere")) {
      assertThat(Cli.run("top", closed.pid(), "--json").json().get("events").getAsLong())
          .isEqualTo(128);
    }
  }

  @Test
  void aRequestOfAnotherUserIsNotObeyed() throws IOException {
    assumeTrue("root".equals(System.getProperty("user.name")), "only root can be a second user");
    Path request = Files.createTempFile(Path.of("/tmp"), "request", "");
    String text =
        new Request(Request.Operation.LIMIT, "", List.of("logger=com.shop", "1/s", "1h")).encode();
    Files.setAttribute(Files.writeString(request, text), "unix:uid", 4321);
    try {
      Files.createLink(
          request.resolveSibling(Request.fileName(shop.pid(), Path.of("/proc/self"))), request);

      assertThat(Cli.run("limit", shop.pid()).succeeds().out()).contains("No limit is set");
      assertThat(request).hasContent(text);
    } finally {
      Files.delete(request);
    }
  }
}
