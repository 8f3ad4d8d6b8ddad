package dev.logcensus.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.logcensus.cli.console.Console;
import dev.logcensus.cli.console.Failure;
import dev.logcensus.cli.console.Screen;
import dev.logcensus.cli.input.Combined;
import dev.logcensus.cli.input.Inputs;
import dev.logcensus.cli.report.Findings;
import dev.logcensus.cli.report.FindingsJson;
import dev.logcensus.cli.report.FindingsText;
import dev.logcensus.cli.report.Page;
import dev.logcensus.cli.report.Timeline;
import dev.logcensus.cli.view.Ranking;
import dev.logcensus.cli.view.RankingCsv;
import dev.logcensus.diff.Diff;
import dev.logcensus.report.Query;
import dev.logcensus.report.ReportJson;
import dev.logcensus.snapshot.Merged;
import dev.logcensus.snapshot.Snapshot;
import dev.logcensus.snapshot.SnapshotFile;
import dev.logcensus.snapshot.SnapshotFileException;
import dev.logcensus.snapshot.SnapshotFiles;
import dev.logcensus.summary.Window;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Stack;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.IParameterConsumer;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "report",
    description = {
      "Reports on volume, cost and changes, as a page or as text.",
      "The page is one file that works offline. It holds every statement unless --limit is given."
    },
    footerHeading = Main.EXAMPLES,
    footer = {
      "  logcensus report snapshots/ --since 7d --html week.html",
      "  logcensus report 4242 --by bytes --price-per-gb 0.50",
      "  logcensus report release-41/ release-42/ --html deploy.html"
    })
final class ReportCommand implements Runnable {
  @Parameters(index = "0", paramLabel = "INPUT", description = Inputs.ANY_FORM)
  private String first = "";

  @Parameters(
      index = "1",
      arity = "0..1",
      paramLabel = "NEWER",
      description = "Report on this one instead, and on what changed since INPUT.")
  private @Nullable String newer;

  @Option(
      names = "--html",
      arity = "0..1",
      paramLabel = "FILE.html",
      parameterConsumer = PageName.class,
      description = "Make a page.")
  private @Nullable String html;

  @Option(names = "--json", description = "Make one line of JSON.")
  private boolean json;

  @Option(names = "--csv", description = "Make CSV.")
  private boolean csv;

  @Option(
      names = {"-o", "--output"},
      paramLabel = "FILE",
      description = "Write to this file. Default: standard output.")
  private @Nullable Path output;

  @Mixin private RankingOptions selection = new RankingOptions();
  @Mixin private Inputs inputs = new Inputs();

  /** Takes the next word only if it names a page, so that an input may follow --html as well. */
  static final class PageName implements IParameterConsumer {
    @Override
    public void consumeParameters(Stack<String> words, ArgSpec option, CommandSpec command) {
      option.setValue(
          !words.empty() && words.peek().matches("(?i)[^-].*\\.html?") ? words.pop() : "");
    }
  }

  @Override
  public void run() {
    Query query = selection.query();
    checkFormat();
    Path file = file();
    selection.defaultTo(Window.ALL);
    Findings findings = find(query);
    if (file == null) {
      Console.print(render(findings, query, Console.screen()));
      return;
    }
    try {
      SnapshotFile.replace(file, render(findings, query, Screen.PLAIN).getBytes(UTF_8));
    } catch (SnapshotFileException e) {
      throw Failure.output(String.valueOf(e.getMessage()));
    }
  }

  private void checkFormat() {
    if (Stream.of(html != null, json, csv).filter(given -> given).count() > 1) {
      throw Failure.usage("give only one of --html, --json and --csv.");
    }
    if (csv && newer != null) {
      throw Failure.usage("CSV holds one table, and no diff. Give one input, or use --json.");
    }
    if (html != null && selection.isGrouped()) {
      throw Failure.usage("the page has its own breakdowns. Leave out --group-by.");
    }
  }

  private @Nullable Path file() {
    Path named = html == null || html.isEmpty() ? null : Path.of(html);
    if (named != null && output != null) {
      throw Failure.usage("name the file after --html or after --output, not both.");
    }
    Path file = named != null ? named : output;
    if (file != null && Files.isRegularFile(file) && SnapshotFiles.isSnapshot(file)) {
      throw Failure.usage(file + " is a snapshot, which the report would replace. Name another.");
    }
    return file;
  }

  private Findings find(Query query) {
    Snapshot before = newer == null ? null : read(first);
    try (Combined input = inputs.combine(List.of(newer == null ? first : newer))) {
      return input.select(
          selection.window(), end -> true, chosen -> find(input, chosen.merge(), before, query));
    }
  }

  private Findings find(Combined input, Merged merged, @Nullable Snapshot before, Query query)
      throws IOException {
    Snapshot snapshot = merged.snapshot();
    boolean listsAll = html != null && selection.isFlexible();
    Ranking ranking = selection.rank(snapshot, listsAll ? Integer.MAX_VALUE : query.limit());
    Diff diff = null;
    if (before != null) {
      DiffCommand.noteSharedEvents(before, snapshot);
      diff = Diff.of(before, snapshot, query.scope()::covers);
    }
    Timeline timeline = html == null ? null : Timeline.of(merged, ranking.report().rows());
    return new Findings(input.name(), ranking, query.scope(), merged, timeline, diff);
  }

  private Snapshot read(String target) {
    try (Combined input = inputs.combine(List.of(target))) {
      return input.read(selection.window());
    }
  }

  private String render(Findings findings, Query query, Screen screen) {
    if (html != null) {
      return Page.of(findings);
    }
    if (json) {
      return ReportJson.text(FindingsJson.of(findings, Integer.MAX_VALUE)) + "\n";
    }
    return csv
        ? new RankingCsv().next(findings.ranking())
        : FindingsText.of(findings, query.limit(), screen);
  }
}
