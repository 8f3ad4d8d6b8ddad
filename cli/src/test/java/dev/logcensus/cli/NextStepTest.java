package dev.logcensus.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.logcensus.cli.input.Inputs;
import dev.logcensus.internal.text.Printable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

class NextStepTest {
  @Command
  static final class Reading {
    @Mixin Inputs inputs = new Inputs();
    @Mixin NextStep next = new NextStep(inputs);
  }

  @Test
  void onlyALogFileNeedsTheRulesAgain(@TempDir Path folder) throws IOException {
    String log = Files.writeString(folder.resolve("app.log"), "Hello\n").toString();
    String rules = Files.writeString(folder.resolve("rules.yaml"), "epsilon: 0.01\n").toString();
    Reading command = new Reading();
    CommandLine line = new CommandLine(command);
    Converters.register(line);
    line.parseArgs("--rules", rules, "--since", "1h");

    command.inputs.combine(List.of(log)).close();

    assertThat(command.next.command("show", "4242")).isEqualTo("logcensus show 4242 --since 1h");
    assertThat(command.next.command("show", log))
        .contains("--since 1h", "--rules " + Printable.shellWord(rules));
  }
}
