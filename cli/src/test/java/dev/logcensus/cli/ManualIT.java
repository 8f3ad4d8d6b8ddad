package dev.logcensus.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.logcensus.cli.logs.SampleLogs;
import dev.logcensus.testkit.CensusProbe;
import dev.logcensus.testkit.Child;
import dev.logcensus.testkit.Jdk;
import dev.logcensus.testkit.Manual;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs the commands that the manual shows, on a JVM and on files of the test's own. */
class ManualIT {
  private static final Manual MANUAL = new Manual(Cli.ROOT);

  @TempDir Path folder;

  @Test
  void everyCommandRuns() throws IOException {
    try (Child shop = Cli.shop(Jdk.current(), "appender burst")) {
      String pid = "" + shop.pid();
      String id =
          CensusProbe.rows(Cli.run("top", pid, "--json").json()).get(0).get("id").getAsString();
      Path snapshots = Files.createDirectory(folder.resolve("snapshots"));
      Cli.run("snapshot", pid, snapshots.resolve("one.lcs")).succeeds();
      Files.writeString(folder.resolve("jmx.txt"), "ops sesame");
      Path log = Files.writeString(folder.resolve("app.log"), SampleLogs.shop(100).text());
      Files.write(folder.resolve("old.log.gz"), SampleLogs.gzip(SampleLogs.shop(50).text()));
      Files.copy(
          Cli.ROOT.resolve("appender/target/logcensus-appender.jar"), folder.resolve("shop.jar"));
      String logId =
          CensusProbe.rows(Cli.run("top", log, "--json").json()).get(0).get("id").getAsString();

      List<String> commands = commands();
      assertThat(commands).hasSizeGreaterThan(12);
      for (String command : commands) {
        Object[] arguments =
            Stream.of(command.split(" +", -1))
                .map(word -> word.matches("4242|[\\w.-]+:\\d+|http:.*") ? pid : word)
                .map(
                    word ->
                        word.contains("/") && !word.matches(".*\\d/[smh]")
                            ? snapshots.toString()
                            : word)
                .map(
                    word ->
                        !word.matches("7d25|31e7") ? word : command.contains(".log") ? logId : id)
                .toArray();
        Cli run = Cli.finish(Cli.command(Map.of(), arguments).directory(folder.toFile()));
        assertThat(run.exit()).as("%s: %s", command, run.err()).isZero();
      }
    }
  }

  @Test
  void everyRulesFileIsValid() throws IOException {
    List<Object> arguments = new ArrayList<>(List.of("check"));
    for (String yaml : MANUAL.blocks("yaml")) {
      if (yaml.matches("(?s)(.*\n)?(types|limits|distinct|snapshots|baseline|together|masks):.*")) {
        arguments.add(Files.writeString(folder.resolve(arguments.size() + ".yaml"), yaml));
      }
    }
    assertThat(arguments).hasSizeGreaterThan(5);
    Cli.run(arguments.toArray()).succeeds();
  }

  @Test
  void everyLinkLeadsSomewhere() {
    for (Path page : MANUAL.pages()) {
      for (String link : Manual.find(page, "]\\((?!https?:)([^)\\s]+)\\)")) {
        String[] parts = link.split("#", 2);
        Path target = parts[0].isEmpty() ? page : page.resolveSibling(parts[0]);
        assertThat(target).as("%s links to %s", page, link).exists();
        if (parts.length == 2) {
          assertThat(Manual.find(target, "(?m)^#+ (.*)"))
              .as("%s links to %s", page, link)
              .map(
                  title ->
                      title.toLowerCase(Locale.ROOT).replaceAll("[^\\w -]", "").replace(' ', '-'))
              .contains(parts[1]);
        }
      }
    }
  }

  /** Without the program's name and the comment. The fleet's own tests cover {@code --service}. */
  private static List<String> commands() {
    return MANUAL.blocks("sh").stream()
        .flatMap(String::lines)
        .filter(line -> line.matches("(bin/)?logcensus .*") && !line.contains("--service"))
        .map(line -> line.replaceFirst("\\S+ ", "").replaceFirst(" +#.*", ""))
        .distinct()
        .toList();
  }
}
