package dev.logcensus.cli;

import dev.logcensus.report.Count;
import dev.logcensus.summary.Window;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "count",
    description = "Says how often a statement fired, also one that left the ranking.",
    footerHeading = Main.EXAMPLES,
    footer = {"  logcensus count 4242 9f3a01c25be07d14"})
final class CountCommand implements Runnable {
  @Mixin private Question question = new Question();

  @Parameters(index = "1", paramLabel = "ID", description = Question.ID)
  private String id = "";

  @Option(
      names = {"-w", "--window"},
      paramLabel = "WINDOW",
      description = Question.WINDOW)
  private Window window = Window.ALL;

  @Override
  public void run() {
    question.ask(window, (label, snapshot) -> new Count(label, snapshot.summary(), id));
  }
}
