package dev.logcensus.cli;

import dev.logcensus.cli.console.CommandFailure;
import dev.logcensus.cli.input.Inputs;
import dev.logcensus.internal.report.Answer;
import dev.logcensus.internal.snapshot.Snapshot;
import dev.logcensus.internal.summary.Window;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

/** The base class of the commands that ask about one statement, given by its id. */
abstract class StatementCommand implements Runnable {
  @Mixin private AnswerCommand question = new AnswerCommand();

  /** The parser cannot take a list and then one more word, so the id is the list's last. */
  @Parameters(
      arity = "1..*",
      paramLabel = "TARGET... ID",
      hideParamSyntax = true,
      description = Inputs.SEVERAL + " Then a statement's id, or enough of its first digits.")
  private List<String> words = new ArrayList<>();

  @Mixin private WindowOption window = new WindowOption();

  String jvm() {
    return question.jvm(targets());
  }

  Map<String, Long> eventsByService(String window, long statementId) {
    return question.eventsByService(Window.parse(window), statementId);
  }

  abstract Answer answer(String window, Snapshot snapshot, String id);

  @Override
  public void run() {
    if (words.size() < 2) {
      throw CommandFailure.usage(
          "give a target, and then a statement's id. To see the ids, run: logcensus top TARGET");
    }
    String id = words.get(words.size() - 1);
    question.ask(targets(), window.get(), (label, snapshot) -> answer(label, snapshot, id));
  }

  private List<String> targets() {
    return words.subList(0, words.size() - 1);
  }
}
