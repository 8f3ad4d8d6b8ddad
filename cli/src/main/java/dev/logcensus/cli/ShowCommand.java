package dev.logcensus.cli;

import dev.logcensus.report.StatementPage;
import dev.logcensus.summary.Window;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "show",
    description = "Shows all about one statement, and how to silence it.",
    footerHeading = Main.EXAMPLES,
    footer = {
      "  logcensus show 4242 6f91db33",
      "  logcensus show snapshots/ 6f91db33 --since 2h --json"
    })
final class ShowCommand implements Runnable {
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
    question.ask(window, (label, snapshot) -> StatementPage.of(label, snapshot.summary(), id));
  }
}
