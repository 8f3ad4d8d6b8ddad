package dev.logcensus.cli;

import dev.logcensus.internal.report.Answer;
import dev.logcensus.internal.snapshot.Snapshot;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

/** The base class of the commands that ask about one statement, given by its id. */
abstract class StatementCommand implements Runnable {
  @Mixin private AnswerCommand question = new AnswerCommand();

  @Parameters(
      index = "1",
      paramLabel = "ID",
      description = "A statement's id, or enough of its first digits.")
  private String id = "";

  @Mixin private WindowOption window = new WindowOption();

  String jvm() {
    return NextStep.jvm(question.target());
  }

  abstract Answer answer(String window, Snapshot snapshot, String id);

  @Override
  public void run() {
    question.ask(window.get(), (label, snapshot) -> answer(label, snapshot, id));
  }
}
