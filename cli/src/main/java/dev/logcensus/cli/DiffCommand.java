package dev.logcensus.cli;

import dev.logcensus.cli.console.CommandFailure;
import dev.logcensus.cli.console.Console;
import dev.logcensus.cli.console.ExitCode;
import dev.logcensus.cli.diff.Basis;
import dev.logcensus.cli.diff.Diff;
import dev.logcensus.cli.diff.Diff.Kind;
import dev.logcensus.cli.diff.DiffJson;
import dev.logcensus.cli.diff.DiffText;
import dev.logcensus.cli.diff.KnownDiff;
import dev.logcensus.cli.diff.KnownDiffText;
import dev.logcensus.cli.input.CombinedInput;
import dev.logcensus.cli.input.Inputs;
import dev.logcensus.cli.input.Reliance;
import dev.logcensus.cli.input.TimeParser;
import dev.logcensus.internal.known.KnownFile;
import dev.logcensus.internal.known.KnownStatements;
import dev.logcensus.internal.report.ReportJson;
import dev.logcensus.internal.report.ReportText;
import dev.logcensus.internal.snapshot.Merger;
import dev.logcensus.internal.snapshot.Snapshot;
import dev.logcensus.internal.summary.Summary;
import dev.logcensus.internal.summary.Window;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.function.LongPredicate;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The {@code diff} command, which compares two inputs and can fail a build on what changed. */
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
      "  logcensus diff known-statements.txt target/logcensus --fail-on new",
      "  logcensus diff snapshots/ --at 14:30"
    })
final class DiffCommand implements Callable<Integer> {
  static final String NOTHING_COUNTED =
      "Check that it ran, and logs through Logback, Log4j, JBoss LogManager or java.util.logging; slf4j-simple is not seen.";

  @Parameters(
      index = "0",
      paramLabel = "OLD",
      description = Inputs.ANY_FORM + " Or a file that the command known wrote.")
  private String older = "";

  @Parameters(
      index = "1",
      arity = "0..1",
      paramLabel = "NEW",
      description = "Any input. With --at it defaults to OLD.")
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
  @Mixin private NextStep next = new NextStep(inputs);

  @Override
  public Integer call() {
    CommandFailure.requirePositive("--limit", limit);
    if (newer == null && at == null) {
      throw CommandFailure.usage(
          "give OLD and NEW, or one folder and the time of the deploy as --at.");
    }
    if (isMissingTextFile(older)) {
      throw CommandFailure.input(
          "%s: no such file. To start a known-statements file, run: %s"
              .formatted(
                  older,
                  next.command(List.of("known", newerTarget(), "-o", older), ScopeOptions.NAMES)));
    }
    inputs.rely((failOn.isEmpty() ? Reliance.SHOWS : Reliance.DECIDES).from(scope.scope().from()));
    boolean isKnownFile = !Inputs.isJvm(older) && KnownFile.isOne(Path.of(older));
    Diff diff = isKnownFile ? compareWithKnown() : compare();
    noteEmptyScope(diff);
    List<String> failures =
        failOn.stream()
            .distinct()
            .filter(kind -> !diff.changes(kind).isEmpty())
            .map(kind -> diff.changes(kind).size() + " " + kind.label())
            .toList();
    if (failures.isEmpty()) {
      noteUnsure(diff);
      return ExitCode.OK.code();
    }
    Console.note("failed by --fail-on: " + String.join(", ", failures));
    return ExitCode.CHECK_FAILED.code();
  }

  /** The first build of a project with a gate has no file yet. */
  private boolean isMissingTextFile(String target) {
    return newer != null && target.endsWith(".txt") && !Files.exists(Path.of(target));
  }

  private Diff compare() {
    Snapshot before = read(older, end -> at == null || end <= at);
    Snapshot after = readNewer();
    checkCounted("OLD", older, before, failOn.contains(Kind.DOWN) || failOn.contains(Kind.GONE));
    if (basis == Basis.RATE && !(before.hasRates() && after.hasRates())) {
      throw CommandFailure.usage("a log without times has no rates. Leave out --by rate.");
    }
    noteSharedEvents(before, after);
    Diff diff = Diff.of(before, after, scope.scope()::covers, basis);
    print(
        json
            ? ReportJson.text(DiffJson.of(diff, rows())) + "\n"
            : DiffText.of(diff, rows()) + nextStep(diff));
    noteInferredTemplates(diff);
    return diff;
  }

  private Diff compareWithKnown() {
    if (newer == null || !List.of(Kind.NEW, Kind.UNSURE).containsAll(failOn)) {
      throw CommandFailure.usage(
          older
              + " lists known statements, without counts or times. Give NEW, and fail only on new or unsure.");
    }
    KnownStatements known = KnownCommand.read(Path.of(older)).statements();
    KnownDiff diff = new KnownDiff(known, readNewer(), scope.scope()::covers);
    String accept =
        next.command(List.of("known", newerTarget(), "-o", older, "--add"), ScopeOptions.NAMES);
    print(
        json
            ? ReportJson.text(diff.json(rows())) + "\n"
            : KnownDiffText.of(diff, older, accept, rows()));
    return diff.diff();
  }

  private Snapshot readNewer() {
    Snapshot after = read(newerTarget(), end -> at == null || end > at);
    inputs.noteUnusedLogOptions();
    checkCounted("NEW", newerTarget(), after, !failOn.isEmpty());
    return after;
  }

  /** Events that the rules ignore were seen, and so show that the census worked. */
  static boolean sawNothing(Summary summary) {
    return summary.totals().sum().events() == 0 && summary.ignored() == 0;
  }

  private String newerTarget() {
    return newer == null ? older : newer;
  }

  /** A gate on a side without events could never fail. */
  private static void checkCounted(String side, String target, Snapshot snapshot, boolean isGated) {
    if (sawNothing(snapshot.summary())) {
      String problem = "%s (%s) counted no event".formatted(side, target);
      if (isGated) {
        throw CommandFailure.input(
            problem + ", so --fail-on has nothing to check. " + NOTHING_COUNTED);
      }
      Console.note(problem + ". " + NOTHING_COUNTED);
    }
  }

  private void noteUnsure(Diff diff) {
    int unsure = diff.changes(Kind.UNSURE).size();
    if (unsure > 0 && failOn.contains(Kind.NEW)) {
      Console.note(
          "passed, but %s may be new. To fail on those too, give --fail-on new,unsure."
              .formatted(ReportText.plural(unsure, "statement")));
    }
  }

  private void noteInferredTemplates(Diff diff) {
    boolean isInferred =
        diff.changes(Kind.UNSURE).stream().anyMatch(it -> it.statement().isMined());
    if (isInferred && inputs.wasReadWithLogs(newerTarget())) {
      Console.note(
          "the log's templates were inferred from its messages. For an exact comparison, give the application's jars as --classpath.");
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
              return NextStep.line(show, "all about the first row") + "\n";
            })
        .orElse("");
  }

  private Snapshot read(String target, LongPredicate ends) {
    try (CombinedInput input = inputs.combineSide(List.of(target))) {
      return input.merge(Window.ALL, ends).snapshot();
    }
  }

  private int rows() {
    if (limit != null) {
      return limit;
    }
    return json || !failOn.isEmpty() ? Integer.MAX_VALUE : OrderOptions.DEFAULT_LIMIT;
  }

  private static void print(String text) {
    try {
      Console.print(text);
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
