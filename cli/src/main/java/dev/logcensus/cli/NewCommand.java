package dev.logcensus.cli;

import dev.logcensus.cli.input.Inputs;
import dev.logcensus.internal.report.NewStatements;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The {@code new} command, which lists the statements that were seen for the first time. */
@Command(
    name = "new",
    description = "Lists the statements first seen since the start or the baseline.",
    footerHeading = Main.EXAMPLES,
    footer = {"  logcensus new 4242 --window 5m"})
final class NewCommand implements Runnable {
  @Parameters(arity = "1..*", paramLabel = "TARGET", description = Inputs.SEVERAL)
  private List<String> targets = new ArrayList<>();

  @Mixin private AnswerCommand question = new AnswerCommand();

  @Mixin private WindowOption window = new WindowOption();

  @Option(
      names = {"-n", "--limit"},
      paramLabel = "N",
      description = "The most statements to list. Default: 50.")
  private int limit = 50;

  @Override
  public void run() {
    question.ask(
        targets, window.get(), (label, snapshot) -> new NewStatements(label, snapshot, limit));
  }
}
