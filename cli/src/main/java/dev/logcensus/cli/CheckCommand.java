package dev.logcensus.cli;

import static java.util.stream.Collectors.joining;

import dev.logcensus.cli.console.CommandFailure;
import dev.logcensus.cli.console.Console;
import dev.logcensus.cli.console.ExitCode;
import dev.logcensus.cli.input.RulesFile;
import dev.logcensus.internal.rules.LimitRule;
import dev.logcensus.internal.rules.Rules;
import dev.logcensus.internal.text.Printable;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

/** The {@code check} command, which validates rules files. */
@Command(
    name = "check",
    description = {
      "Checks rules files, as a census would read them.",
      "Names the file, line and cause of a mistake, and exits with 1."
    },
    footerHeading = Main.EXAMPLES,
    footer = "  logcensus check src/main/resources/logcensus.yaml")
final class CheckCommand implements Callable<Integer> {
  @Parameters(arity = "1..*", paramLabel = "FILE", description = "A rules file.")
  private List<Path> files = new ArrayList<>();

  @Override
  public Integer call() {
    List<String> valid = new ArrayList<>();
    for (Path file : files) {
      try {
        Rules rules = RulesFile.read(file);
        valid.add(Printable.of(file + " is valid. Types: " + types(rules)));
        for (LimitRule limit : rules.limits()) {
          rules.limitHiding(limit).ifPresent(it -> Console.note(file + ": " + limit.hiddenBy(it)));
        }
      } catch (CommandFailure invalid) {
        Console.note(String.valueOf(invalid.getMessage()));
      }
    }
    if (valid.size() < files.size()) {
      // This goes to standard error, because a closed pipe on standard output would end the command
      // with success.
      valid.forEach(Console::note);
      return ExitCode.CHECK_FAILED.code();
    }
    Console.print(valid);
    return ExitCode.OK.code();
  }

  private static String types(Rules rules) {
    return rules.types().stream()
        .map(type -> "%s (%s)".formatted(type.name(), type.ignored() ? "ignored" : type.weight()))
        .collect(joining(", "));
  }
}
