package dev.logcensus.cli;

import dev.logcensus.cli.input.Inputs;
import dev.logcensus.internal.report.CoOccurrence;
import dev.logcensus.internal.summary.Window;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The {@code together} command, which lists statements that occur in the same request. */
@Command(
    name = "together",
    description = "Lists the sets of statements that occur in the same request.",
    footerHeading = Main.EXAMPLES,
    footer = {"  logcensus together 4242"})
final class TogetherCommand implements Runnable {
  @Parameters(arity = "1..*", paramLabel = "TARGET", description = Inputs.SEVERAL)
  private List<String> targets = new ArrayList<>();

  @Mixin private AnswerCommand question = new AnswerCommand();

  @Option(
      names = {"-n", "--limit"},
      paramLabel = "N",
      description = "The most sets to list. Default: 5.")
  private int limit = 5;

  @Override
  public void run() {
    question.ask(
        targets, Window.ALL, (label, snapshot) -> CoOccurrence.of(snapshot.summary(), limit));
  }
}
