package dev.logcensus.cli;

import dev.logcensus.cli.console.CommandFailure;
import dev.logcensus.cli.console.Console;
import dev.logcensus.cli.console.ExitCode;
import dev.logcensus.cli.diff.Basis;
import dev.logcensus.cli.diff.Diff;
import dev.logcensus.cli.diff.Diff.Kind;
import dev.logcensus.cli.diff.DiffJson;
import dev.logcensus.cli.diff.DiffText;
import dev.logcensus.cli.input.CombinedInput;
import dev.logcensus.cli.input.Inputs;
import dev.logcensus.cli.input.TimeParser;
import dev.logcensus.internal.report.ReportJson;
import dev.logcensus.internal.report.ReportText;
import dev.logcensus.internal.snapshot.Merger;
import dev.logcensus.internal.snapshot.Snapshot;
import dev.logcensus.internal.summary.Summary;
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
      "Compares rates for each instance, or counts if both sides did the same work, as runs of a job do. A statement, or a cause of its exception, is new only if OLD provably never saw it."
    },
    footerHeading = Main.EXAMPLES,
    footer = {
      "  logcensus diff before.lcs 4242",
      "  logcensus diff release-41/ canary/ --fail-on new --level warn",
      "  logcensus diff snapshots/ --at 14:30"
    })
final class DiffCommand implements Callable<Integer> {
  static final String NOTHING_COUNTED =
      "Check that it ran, and logs through Logback, Log4j, JBoss LogManager or java.util.logging; slf4j-simple is not seen.";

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

  @Option(
      names = {"-b", "--by"},
      paramLabel = "BASIS",
      description = "rate or count. Default: the one that more statements agree with.")
  private @Nullable Basis basis;

  @Mixin private ScopeOptions scope = new ScopeOptions();

  @Option(
      names = {"-n", "--limit"},
      paramLabel = "ROWS",
      description =
          "The most rows to list of each kind. Default: 20, or all in JSON and with --fail-on.")
  private @Nullable Integer limit;

  @Option(names = "--json", description = "Print one line of JSON.")
  private boolean json;

  @Mixin private Inputs inputs = new Inputs();
  @Mixin private NextStep next = new NextStep();

  @Override
  public Integer call() {
    CommandFailure.requirePositive("--limit", limit);
    if (newer == null && at == null) {
      throw CommandFailure.usage(
          "give OLD and NEW, or one folder and the time of the deploy as --at.");
    }
    Long deploy = at;
    Snapshot before = read(older, end -> deploy == null || end <= deploy);
    Snapshot after = read(newerTarget(), end -> deploy == null || end > deploy);
    checkCounted("NEW", newerTarget(), after, !failOn.isEmpty());
    checkCounted("OLD", older, before, failOn.contains(Kind.DOWN) || failOn.contains(Kind.GONE));
    noteSharedEvents(before, after);
    Diff diff = Diff.of(before, after, scope.scope()::covers, basis);
    noteEmptyScope(diff);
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

  private String newerTarget() {
    return newer == null ? older : newer;
  }

  /** A gate on a side without events could never fail. Events that the rules ignore were seen. */
  private static void checkCounted(String side, String target, Snapshot snapshot, boolean isGated) {
    Summary summary = snapshot.summary();
    if (summary.totals().sum().events() == 0 && summary.ignored() == 0) {
      String problem = "%s (%s) counted no event".formatted(side, target);
      if (isGated) {
        throw CommandFailure.input(
            problem + ", so --fail-on has nothing to check. " + NOTHING_COUNTED);
      }
      Console.note(problem + ". " + NOTHING_COUNTED);
    }
  }

  private void noteEmptyScope(Diff diff) {
    if (!scope.scope().loggers().isEmpty() && diff.changes().isEmpty() && diff.unchanged() == 0) {
      Console.note("no statement matches --logger, so nothing was compared. Check its spelling.");
    }
  }

  private String nextStep(Diff diff) {
    return diff.changes().stream()
        .findFirst()
        .map(
            change -> {
              String target = change.kind() == Kind.GONE ? older : newerTarget();
              String show = next.command("show", target, ReportText.shortId(change.statement()));
              return NextStep.line(show, "all about the first") + "\n";
            })
        .orElse("");
  }

  private Snapshot read(String target, LongPredicate ends) {
    try (CombinedInput input = inputs.combine(List.of(target))) {
      return input.merge(Window.ALL, ends).snapshot();
    }
  }

  private void print(Diff diff) {
    int rows =
        limit != null
            ? limit
            : json || !failOn.isEmpty() ? Integer.MAX_VALUE : OrderOptions.DEFAULT_LIMIT;
    try {
      Console.print(
          json
              ? ReportJson.text(DiffJson.of(diff, rows)) + "\n"
              : DiffText.of(diff, rows) + nextStep(diff));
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
