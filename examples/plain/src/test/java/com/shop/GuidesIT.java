package com.shop;

import static org.assertj.core.api.Assertions.assertThat;

import dev.logcensus.testkit.Child;
import dev.logcensus.testkit.Jdk;
import dev.logcensus.testkit.Manual;
import java.io.File;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.FieldSource;

/** Types each guide of the manual into a shell, and compares the output with what it shows. */
class GuidesIT {
  static final List<String> GUIDES = List.of("stop-a-flood", "cut-the-bill", "gate-a-deploy");

  private static final Path ROOT = Path.of(System.getProperty("project.root"));
  private static final String SEPARATOR = "--- next command ---";

  /** What is the same in every run: ids, our source lines, headings, levels and exit codes. */
  private static final Pattern STABLE =
      Pattern.compile(
          "\\b[0-9a-f]{8,16}\\b|\\b(?!Thread\\.)\\w+\\.java:\\d+|\\b[A-Z]{3,}\\b|exit code \\d");

  private static final Map<String, Child> shells = new LinkedHashMap<>();

  private record Step(String command, String shown) {}

  /** The guides spend most of their time waiting for the shop, so they run side by side. */
  @BeforeAll
  static void startShells(@TempDir Path folder) {
    for (String guide : GUIDES) {
      ProcessBuilder shell = new ProcessBuilder("bash", "-c", script(guide));
      Map<String, String> environment = shell.directory(ROOT.toFile()).environment();
      Path jdk = Jdk.current().home();
      environment.put("JAVA_HOME", jdk.toString());
      environment.put("PATH", jdk.resolve("bin") + File.pathSeparator + System.getenv("PATH"));
      environment.put("TMPDIR", folder.toString());
      environment.put("COLUMNS", "120");
      shells.put(guide, Child.start(shell));
    }
  }

  @AfterAll
  static void endShells() {
    shells.values().forEach(Child::close);
  }

  @ParameterizedTest
  @FieldSource("GUIDES")
  void everyCommandSucceedsAndPrintsWhatTheGuideShows(String guide) {
    List<Step> steps = steps(guide);
    String[] printed = shells.get(guide).awaitSuccess().split(SEPARATOR + "\n", -1);

    assertThat(steps).hasSizeGreaterThan(5).hasSize(printed.length - 1);
    for (int i = 0; i < steps.size(); i++) {
      String output = printed[i + 1];
      assertThat(STABLE.matcher(steps.get(i).shown()).results().map(MatchResult::group))
          .as(steps.get(i).command())
          .allSatisfy(part -> assertThat(output).contains(part));
    }
  }

  /** The guide's set-up without the build, which is under way, and then its commands. */
  private static String script(String guide) {
    StringBuilder script =
        new StringBuilder("set -e; exec 2>&1; trap 'kill $(jobs -p) 2>/dev/null || true' EXIT\n");
    script.append(Manual.blocks(page(guide), "sh").get(0).replaceFirst("mvn .*", ""));
    for (Step step : steps(guide)) {
      script.append("echo '" + SEPARATOR + "'\n").append(step.command()).append('\n');
    }
    return script.toString();
  }

  private static List<Step> steps(String guide) {
    return Pattern.compile("(?m)^\\$ (.*)\n((?:(?!\\$ ).*\n)*)")
        .matcher(String.join("", Manual.blocks(page(guide), "console")))
        .results()
        .map(match -> new Step(match.group(1), match.group(2)))
        .toList();
  }

  private static Path page(String guide) {
    return ROOT.resolve("docs/" + guide + ".md");
  }
}
