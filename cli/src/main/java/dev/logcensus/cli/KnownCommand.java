package dev.logcensus.cli;

import static dev.logcensus.internal.report.ReportText.number;
import static dev.logcensus.internal.report.ReportText.plural;

import dev.logcensus.cli.console.CommandFailure;
import dev.logcensus.cli.console.Console;
import dev.logcensus.cli.input.CombinedInput;
import dev.logcensus.cli.input.Inputs;
import dev.logcensus.cli.input.Reliance;
import dev.logcensus.internal.known.KnownFile;
import dev.logcensus.internal.known.KnownLine;
import dev.logcensus.internal.known.KnownStatements;
import dev.logcensus.internal.known.KnownStatements.Verdict;
import dev.logcensus.internal.report.DetailsText;
import dev.logcensus.internal.statement.Statement;
import dev.logcensus.internal.summary.Callers;
import dev.logcensus.internal.summary.Summary;
import dev.logcensus.internal.summary.Window;
import dev.logcensus.internal.text.Printable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The {@code known} command, which writes the list of statements that a run logged. */
@Command(
    name = "known",
    description = {
      "Lists the statements that a run logged, for a gate in CI.",
      "The list is plain text, sorted, and without line numbers or counts. Commit it, and give it to diff as OLD or to the rules as the baseline."
    },
    footerHeading = Main.EXAMPLES,
    footer = {
      "  logcensus known target/logcensus -o known-statements.txt",
      "  logcensus diff known-statements.txt target/logcensus --fail-on new",
      "  logcensus known target/logcensus -o known-statements.txt --add"
    })
final class KnownCommand implements Runnable {
  @Parameters(arity = "1..*", paramLabel = "TARGET", description = Inputs.ANY_FORM)
  private List<String> targets = new ArrayList<>();

  @Option(
      names = {"-o", "--output"},
      paramLabel = "FILE",
      description = "Write this file, keeping its comments. Default: the standard output.")
  private @Nullable Path output;

  @Option(names = "--add", description = "Keep the file's lines that this run did not log.")
  private boolean add;

  @Mixin private ScopeOptions scope = new ScopeOptions();
  @Mixin private Inputs inputs = new Inputs();
  @Mixin private NextStep next = new NextStep(inputs);

  /** Ends the command if the file has a mistake. */
  static KnownFile read(Path file) {
    try {
      return KnownFile.read(file);
    } catch (IOException e) {
      throw CommandFailure.input(String.valueOf(e.getMessage()));
    }
  }

  @Override
  public void run() {
    if (add && output == null) {
      throw CommandFailure.usage("--add needs the file to add to. Name it with -o.");
    }
    inputs.rely(Reliance.DECIDES.from(scope.scope().from()));
    KnownFile file = existing();
    List<KnownLine> lines = linesOf(readRun(), add ? file.statements() : KnownStatements.NONE);
    int removed = add ? 0 : file.retain(lines);
    int added = file.add(lines);
    if (output == null) {
      Console.print(file.text());
      return;
    }
    try {
      Files.writeString(output, file.text());
    } catch (IOException e) {
      throw CommandFailure.output(output + ": " + CommandFailure.reason(e));
    }
    String gate =
        next.command(
            List.of("diff", output.toString(), targets.get(0), "--fail-on", "new"),
            ScopeOptions.NAMES);
    Console.print(
        List.of(
            Printable.of(
                "%s has %s: %s added, %s removed."
                    .formatted(
                        output,
                        plural(file.statements().size(), "line"),
                        number(added),
                        number(removed))),
            NextStep.line(gate, "commit the file, and run this in CI")));
  }

  private KnownFile existing() {
    if (output == null || !Files.isRegularFile(output)) {
      return new KnownFile();
    }
    if (!KnownFile.isOne(output)) {
      throw CommandFailure.usage(
          output + " is not a known-statements file, and would be replaced. Name another.");
    }
    return read(output);
  }

  private Summary readRun() {
    try (CombinedInput input = inputs.combine(targets)) {
      Summary summary = input.read(Window.ALL).summary();
      if (DiffCommand.sawNothing(summary)) {
        throw CommandFailure.input(
            input.name() + " counted no event. " + DiffCommand.NOTHING_COUNTED);
      }
      DetailsText.unlisted(summary)
          .forEach(text -> Console.note("the list may be incomplete: " + text));
      return summary;
    }
  }

  /** Leaves out what is known, since a mined statement may be known by a line from the code. */
  private List<KnownLine> linesOf(Summary summary, KnownStatements known) {
    List<Statement> statements =
        summary.statements().stream().filter(scope.scope()::covers).toList();
    if (statements.stream().anyMatch(Statement::isMined)) {
      Console.note(
          "templates that were inferred from messages are marked \"like\", and may hold words from the log, so read them before you commit the file."
              + " For exact lines, run with the agent or the appender, or give --classpath.");
    }
    Stream<KnownLine> callers =
        Callers.of(summary).entrySet().stream()
            .filter(entry -> scope.scope().covers(entry.getKey()) && entry.getValue().isComplete())
            .flatMap(
                entry ->
                    entry.getValue().byMethod().keySet().stream()
                        .map(method -> KnownLine.ofCaller(entry.getKey(), method)));
    return Stream.concat(
            statements.stream()
                .flatMap(
                    it ->
                        KnownLine.allOf(it, summary).stream()
                            .filter(line -> known.judge(it, line) != Verdict.KNOWN)),
            callers)
        .toList();
  }
}
