package dev.logcensus.cli;

import dev.logcensus.cli.console.CommandFailure;
import dev.logcensus.cli.console.Console;
import dev.logcensus.cli.input.Input;
import dev.logcensus.cli.input.Inputs;
import dev.logcensus.internal.report.Answer;
import dev.logcensus.internal.report.ReportJson;
import dev.logcensus.internal.report.ReportText;
import dev.logcensus.internal.snapshot.Snapshot;
import dev.logcensus.internal.summary.Window;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The options and the flow that are shared by the commands that print an {@link Answer}. */
final class AnswerCommand {

  @Parameters(index = "0", paramLabel = "TARGET", description = Inputs.ANY_FORM)
  private String target = "";

  @Option(names = "--json", description = "Print the answer as one line of JSON.")
  private boolean json;

  @Mixin private Inputs inputs = new Inputs();
  @Mixin private NextStep next = new NextStep(inputs);

  /** Without a window, reads what {@code top} would. The question gets the window's label. */
  void ask(@Nullable Window asked, BiFunction<String, Snapshot, Answer> question) {
    try (Input input = inputs.open(target)) {
      Window window = asked != null ? asked : input.defaultWindow();
      Snapshot snapshot = input.read(window);
      Answer answer;
      try {
        answer = question.apply(window.label(), snapshot);
      } catch (IllegalArgumentException e) {
        throw CommandFailure.usage(String.valueOf(e.getMessage()));
      }
      Console.print(
          json ? ReportJson.text(answer.json()) + "\n" : answer.text() + nextStep(answer));
    }
  }

  private String nextStep(Answer answer) {
    return "\n"
        + answer
            .lead()
            .map(ReportText::shortId)
            .map(id -> NextStep.line(next.command("show", target, id), "all about " + id))
            .orElseGet(() -> NextStep.line(next.command("top", target), "what is logged most"))
        + "\n";
  }

  /** Whether the target has log files. It is known once the question is being answered. */
  boolean readsLogs() {
    return inputs.wasReadWithLogs(target);
  }

  String target() {
    return target;
  }
}
