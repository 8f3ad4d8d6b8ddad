package dev.logcensus.cli;

import dev.logcensus.cli.input.Inputs;
import dev.logcensus.internal.report.Answer;
import dev.logcensus.internal.report.LimitAdvice;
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

  /** The target, if it is a JVM that can go into a shell command as it is. */
  String jvm() {
    String target = question.target();
    return !Inputs.isPath(target) && target.matches("[\\w.:-]+") ? target : LimitAdvice.ANY_JVM;
  }

  abstract Answer answer(String window, Snapshot snapshot, String id);

  @Override
  public void run() {
    question.ask(window.get(), (label, snapshot) -> answer(label, snapshot, id));
  }
}
