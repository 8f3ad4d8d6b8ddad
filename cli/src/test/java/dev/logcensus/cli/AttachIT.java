package dev.logcensus.cli;

import static dev.logcensus.testkit.CensusProbe.rows;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import dev.logcensus.cli.attach.LocalProcess;
import dev.logcensus.testkit.Child;
import dev.logcensus.testkit.Jdk;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Against JVMs that have no census until the command brings its agent. */
@EnabledOnOs(OS.LINUX)
class AttachIT {
  @ParameterizedTest
  @MethodSource("dev.logcensus.testkit.Jdk#all")
  void attachesOnceCountsExactlyAndDetaches(Jdk jdk, @TempDir Path folder) throws IOException {
    Files.writeString(
        folder.resolve("my, rules.yaml"),
        "types: [{name: catalog, logger: com.shop.catalog, weight: 50}]");
    Map<String, String> sameJava =
        Map.of("JAVA_HOME", (jdk.version() < 17 ? Jdk.current() : jdk).home().toString());
    try (Child shop = Cli.shop(jdk, "ping")) {
      Cli first =
          Cli.finish(
              Cli.command(sameJava, "top", shop.pid(), "--rules", "my, rules.yaml", "--json")
                  .directory(folder.toFile()));
      assertThat(first.json().get("events").getAsLong()).isZero();
      assertThat(first.err()).contains("attached the agent to JVM " + shop.pid()).hasLineCount(2);
      assertThat(Cli.finish(new ProcessBuilder("ls", "-l", "/proc/" + shop.pid() + "/fd")).out())
          .containsPattern("/tmp/logcensus-agent-pid\\d+\\.jar \\(deleted\\)");

      shop.tell("burst");
      shop.awaitLine("done burst");
      Cli second = Cli.run(sameJava, "top", shop.pid(), "--json", "--window=all");
      JsonObject report = second.json();
      assertThat(second.err()).isEmpty();
      assertThat(Instant.parse(first.json().get("from").getAsString()))
          .as("the first rates leave out the time before the hooks were in")
          .isAfter(Instant.parse(report.get("from").getAsString()));
      assertThat(report.get("events").getAsLong()).isEqualTo(128);
      assertThat(rows(report).get(0).get("weight").getAsLong()).isEqualTo(100 * 50);

      assertThat(Cli.run("detach", shop.pid()).succeeds().out()).startsWith("Detached");
      assertThat(new LocalProcess(shop.pid()).censuses()).isZero();
      Cli.run("explain", shop.pid(), "a.B").fails(3, "no census runs");
      assertThat(Cli.run("detach", shop.pid()).succeeds().out()).startsWith("No agent");
    }
  }

  @Test
  void aGuardOnTheMBeansIsNoObstacleAndOneJarStaysOpen() {
    String guard = "-Djavax.management.builder.initial=" + GuardedServers.class.getName();
    try (Child shop = Cli.shop(Jdk.current(), "mbeans", guard)) {
      Cli.run("top", shop.pid()).succeeds();
      shop.tell("burst");
      shop.awaitLine("done burst");
      assertThat(
              Cli.run("top", shop.pid(), "--json", "--window=all").json().get("events").getAsLong())
          .isEqualTo(128);
      Cli.run("detach", shop.pid()).succeeds();
      shop.tell("appender");
      shop.awaitLine("done appender");
      assertThat(Cli.run("top", shop.pid()).succeeds().err()).doesNotContain("attached");

      // One for the JVM's class path, and one for the agent's class loader.
      String open = Cli.finish(new ProcessBuilder("ls", "-l", "/proc/" + shop.pid() + "/fd")).out();
      assertThat(open.lines().filter(line -> line.contains("logcensus-agent")))
          .hasSizeBetween(1, 2);
      assertThat(shop.err()).isEmpty();
    }
  }

  @Test
  void theFirstRankingHasContent() {
    try (Child shop = Cli.shop(Jdk.current(), "steady")) {
      assertThat(Cli.run("top", shop.pid()).succeeds().out()).contains("Charging card {}");
    }
  }

  @Test
  void aJvmThatAllowsNoDynamicAgents() {
    try (Child shop = Cli.shop(Jdk.newest(), "ping", "-XX:-EnableDynamicAgentLoading")) {
      Cli.run("top", shop.pid()).fails(3, "-XX:+EnableDynamicAgentLoading", "-javaagent");
    }
  }

  @Test
  void aSystemWithoutProcUsesTheJdksModule() {
    try (Child shop = Cli.shop(Jdk.current(), "steady")) {
      assertThat(asOnAMac("ps")).containsPattern(shop.pid() + " .* \\? +dev.logcensus.cli.Shop\n");
      assertThat(asOnAMac("top", "" + shop.pid())).contains("Charging card {}");
      assertThat(asOnAMac("detach", "" + shop.pid())).startsWith("Detached");
    }
  }

  private static String asOnAMac(String... command) {
    List<String> arguments =
        new ArrayList<>(
            List.of(
                "-Dos.name=Mac OS X",
                "-jar",
                Cli.ROOT.resolve("cli/target/logcensus.jar").toString()));
    arguments.addAll(List.of(command));
    try (Child run = Child.java(Jdk.current(), arguments)) {
      return run.awaitSuccess();
    }
  }

  @Test
  void aSocketThatACleanerRemovedIsOpenedAgain() throws IOException {
    for (Jdk jdk : Jdk.all()) {
      try (Child shop = Cli.shop(jdk, "ping", "-XX:+StartAttachListener")) {
        Files.delete(Path.of("/tmp/.java_pid" + shop.pid()));

        Cli.run("top", shop.pid()).succeeds();

        assertThat(shop.out()).doesNotContain("Full thread dump");
      }
    }
  }
}
