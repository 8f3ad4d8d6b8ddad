package dev.logcensus.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What needs no other JVM. */
@DisabledOnOs(OS.WINDOWS)
class UsageIT {
  @TempDir Path folder;

  @Test
  void theScriptWorksThroughALinkAndIgnoresTheServicesOptions() throws IOException {
    Path link = Files.createSymbolicLink(folder.resolve("my link"), folder.relativize(Cli.SCRIPT));
    ProcessBuilder help =
        Cli.command(Map.of("JAVA_TOOL_OPTIONS", "-javaagent:absent.jar"))
            .command(link.toString(), "help", "top")
            .directory(folder.toFile());

    assertThat(Cli.finish(help).succeeds().out()).contains("--watch", "Exit codes:", "Examples:");
    Files.delete(link);
  }

  @Test
  void checkAndExplainReadARulesFile() throws IOException {
    Path good = rules("good.yaml", "500");
    Path bad = rules("bad.yaml", "-3");

    Path hidden =
        Files.writeString(
            folder.resolve("hidden.yaml"),
            "limits: [{ logger: shop, rate: 9/s }, { logger: shop.Db, rate: 1/s }, { rate: 99/s }]");

    Cli checked = Cli.run("check", good, hidden).succeeds();
    assertThat(checked.out()).contains("is valid", "payments (500)");
    assertThat(checked.err()).hasLineCount(1).contains("of shop.Db does not apply", "Move it");
    Cli.run("check", bad, good, "absent.yaml").fails(1, "bad.yaml:2", "weight", "no such file");
    assertThat(Cli.run("explain", good, "com.shop.Card", "warn").succeeds().out())
        .contains("payments", "500");
  }

  @Test
  void rulesAreCheckedBeforeThePidIsLookedAt() throws IOException {
    Cli.run("top", 99_999_999, "--rules", rules("bad.yaml", "-3")).fails(1, "bad.yaml:2");
  }

  @ParameterizedTest
  @CsvSource({
    "--window=2m, '1m, 5m, 1h, all'",
    "--support=5, between 0 and 1",
    "--password=hunter2, not taken from the command line",
    "--pasword=hunter2, --pasword"
  })
  void aWrongOptionExitsWith2(String option, String cause) {
    Cli top = Cli.run("top", 99_999_999, option);

    top.fails(2, cause);
    assertThat(top.err()).doesNotContain("hunter2");
  }

  private Path rules(String name, String weight) throws IOException {
    return Files.writeString(
        folder.resolve(name),
        "types:\n  - { name: payments, logger: com.shop, weight: %s }\n".formatted(weight));
  }
}
