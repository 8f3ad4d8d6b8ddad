package dev.logcensus.cli;

import dev.logcensus.report.Answer;
import dev.logcensus.summary.Summary;
import dev.logcensus.summary.Window;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** A question about one statement. */
abstract class StatementCommand implements Runnable {
  @Mixin private Question question = new Question();

  @Parameters(
      index = "1",
      paramLabel = "ID",
      description = "A statement's id, or enough of its first digits.")
  private String id = "";

  @Option(
      names = {"-w", "--window"},
      paramLabel = "WINDOW",
      description = Question.WINDOW)
  private Window window = Window.ALL;

  abstract Answer answer(String window, Summary summary, String id);

  @Override
  public void run() {
    question.ask(window, (label, snapshot) -> answer(label, snapshot.summary(), id));
  }
}
