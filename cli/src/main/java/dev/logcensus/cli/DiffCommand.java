package dev.logcensus.cli;

import dev.logcensus.cli.console.CommandFailure;
import dev.logcensus.cli.console.Console;
import dev.logcensus.cli.console.ExitCode;
import dev.logcensus.cli.diff.Diff;
import dev.logcensus.cli.diff.Diff.Kind;
import dev.logcensus.cli.diff.DiffJson;
import dev.logcensus.cli.diff.DiffText;
import dev.logcensus.cli.input.CombinedInput;
import dev.logcensus.cli.input.Inputs;
import dev.logcensus.cli.input.TimeParser;
import dev.logcensus.internal.report.ReportJson;
import dev.logcensus.internal.snapshot.Merger;
import dev.logcensus.internal.snapshot.Snapshot;
import dev.logcensus.internal.summary.Window;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.function.LongPredicate;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "diff",
    description = {
      "Shows the statements that are new, up, down or gone.",
      "Compares rates for each instance. A statement, or a cause of its exception, is new only if OLD provably never saw it."
    },
    footerHeading = Main.EXAMPLES,
    footer = {
      "  logcensus diff before.lcs 4242",
      "  logcensus diff release-41/ canary/ --fail-on new --level warn",
      "  logcensus diff snapshots/ --at 14:30"
    })
final class DiffCommand implements Callable<Integer> {

  @Parameters(index = "0", paramLabel = "OLD", description = Inputs.ANY_FORM)
  private String older = "";

  @Parameters(
      index = "1",
      arity = "0..1",
      paramLabel = "NEW",
      description = "Likewise. With --at it defaults to OLD.")
  private @Nullable String newer;

  @Option(
      names = "--at",
      paramLabel = "TIME",
      converter = TimeParser.class,
      description = "The time of the deploy: OLD is what ended by then, and NEW the rest.")
  private @Nullable Long at;

  @Option(
      names = "--fail-on",
      paramLabel = "KIND",
      split = ",",
      description = "Exit with 1 if a statement is new, up, down, gone or unsure.")
  private List<Kind> failOn = new ArrayList<>();

  @Mixin private ScopeOptions scope = new ScopeOptions();

  @Option(
      names = {"-n", "--limit"},
      paramLabel = "ROWS",
      description = "The most rows to list of each kind. Default: 20, or all in JSON.")
  private @Nullable Integer limit;

  @Option(names = "--json", description = "Print one line of JSON.")
  private boolean json;

  @Mixin private Inputs inputs = new Inputs();

  @Override
  public Integer call() {
    CommandFailure.requirePositive("--limit", limit);
    if (newer == null && at == null) {
      throw CommandFailure.usage(
          "give OLD and NEW, or one folder and the time of the deploy as --at.");
    }
    Long deploy = at;
    Snapshot before = read(older, end -> deploy == null || end <= deploy);
    Snapshot after = read(newer == null ? older : newer, end -> deploy == null || end > deploy);
    noteSharedEvents(before, after);
    Diff diff = Diff.of(before, after, scope.scope()::covers);
    List<String> failures =
        failOn.stream()
            .distinct()
            .filter(kind -> !diff.changes(kind).isEmpty())
            .map(kind -> diff.changes(kind).size() + " " + kind.label())
            .toList();
    print(diff);
    if (failures.isEmpty()) {
      return ExitCode.OK.code();
    }
    Console.note("failed by --fail-on: " + String.join(", ", failures));
    return ExitCode.CHECK_FAILED.code();
  }

  private Snapshot read(String target, LongPredicate ends) {
    try (CombinedInput input = inputs.combine(List.of(target))) {
      return input.merge(Window.ALL, ends).snapshot();
    }
  }

  private void print(Diff diff) {
    int rows = limit != null ? limit : json ? Integer.MAX_VALUE : OrderOptions.DEFAULT_LIMIT;
    try {
      Console.print(
          json ? ReportJson.text(DiffJson.of(diff, rows)) + "\n" : DiffText.of(diff, rows));
    } catch (CommandFailure failure) {
      // A closed pipe ends other commands with success, but must not open a gate.
      if (failure.exit() != ExitCode.OK) {
        throw failure;
      }
    }
  }

  /** An OLD that is just an earlier state of NEW hides nothing. Any other sharing may. */
  static void noteSharedEvents(Snapshot before, Snapshot after) {
    Merger merger = new Merger();
    merger.add(after);
    Merger.Outcome outcome = merger.add(before);
    if (outcome == Merger.Outcome.OVERLAP || before.parts().equals(after.parts())) {
      Console.note(
          "OLD holds events of NEW, which therefore cannot show as new. Split them with --at.");
    }
  }
}
