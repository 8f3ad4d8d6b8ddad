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
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The options and the flow that are shared by the commands that print an {@link Answer}. */
final class AnswerCommand {

  @Option(names = "--json", description = "Print the answer as one line of JSON.")
  private boolean json;

  @Mixin private Inputs inputs = new Inputs();
  @Mixin private NextStep next = new NextStep(inputs);

  /** Without a window, reads what {@code top} would. The question gets the window's label. */
  void ask(
      List<String> targets, @Nullable Window asked, BiFunction<String, Snapshot, Answer> question) {
    try (Input input = inputs.open(targets)) {
      Window window = asked != null ? asked : input.defaultWindow();
      Snapshot snapshot = input.read(window);
      Answer answer;
      try {
        answer = question.apply(window.label(), snapshot);
      } catch (IllegalArgumentException e) {
        throw CommandFailure.usage(String.valueOf(e.getMessage()));
      }
      Console.print(
          json ? ReportJson.text(answer.json()) + "\n" : answer.text() + nextStep(targets, answer));
    }
  }

  private String nextStep(List<String> targets, Answer answer) {
    return "\n"
        + answer
            .lead()
            .map(ReportText::shortId)
            .map(id -> NextStep.line(next.show(targets, id), "all about " + id))
            .orElseGet(
                () ->
                    NextStep.line(
                        next.command(
                            Stream.concat(Stream.of("top"), targets.stream())
                                .toArray(String[]::new)),
                        "what is logged most"))
        + "\n";
  }

  /** Whether the targets have log files. It is known once the question is being answered. */
  boolean readsLogs(List<String> targets) {
    return inputs.wasReadWithLogs(targets.get(0));
  }

  /** See {@link NextStep#jvm}. */
  String jvm(List<String> targets) {
    return next.jvm(targets);
  }

  /** See {@link Inputs#eventsByService}. */
  Map<String, Long> eventsByService(Window window, long statementId) {
    return inputs.eventsByService(window, statementId);
  }
}
