package dev.logcensus.cli;

import dev.logcensus.cli.ReportOutput.Format;
import dev.logcensus.cli.console.CommandFailure;
import dev.logcensus.cli.diff.Diff;
import dev.logcensus.cli.input.CombinedInput;
import dev.logcensus.cli.input.Inputs;
import dev.logcensus.cli.input.Reliance;
import dev.logcensus.cli.merge.AttributedMerge;
import dev.logcensus.cli.report.FullReport;
import dev.logcensus.cli.report.FullReportJson;
import dev.logcensus.cli.report.FullReportText;
import dev.logcensus.cli.report.HtmlPage;
import dev.logcensus.cli.report.Timeline;
import dev.logcensus.cli.view.RankingCsv;
import dev.logcensus.cli.view.RankingView;
import dev.logcensus.internal.report.Query;
import dev.logcensus.internal.report.ReportJson;
import dev.logcensus.internal.rules.BuiltTextPolicy;
import dev.logcensus.internal.snapshot.Snapshot;
import dev.logcensus.internal.summary.Window;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

/** The {@code report} command, which writes a full report as text, HTML, JSON or CSV. */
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

  @Mixin private ReportOutput output = new ReportOutput();
  @Mixin private RankingOptions selection = new RankingOptions();
  @Mixin private Inputs inputs = new Inputs();

  @Override
  public void run() {
    Format format = output.format();
    if (format == Format.HTML) {
      selection.preferCost();
    }
    Query query = selection.query();
    if (format == Format.CSV && newer != null) {
      throw CommandFailure.usage(
          "CSV holds one table, and no diff. Give one input, or use --json.");
    }
    if (format == Format.HTML && selection.isGrouped()) {
      throw CommandFailure.usage("the page has its own breakdowns. Leave out --group-by.");
    }
    selection.defaultTo(Window.ALL);
    FullReport full = find(query, format == Format.HTML);
    if (output.isFile()) {
      SnapshotOutput.noteMinedText(full.ranking().report().summary());
    }
    output.write(
        screen ->
            switch (format) {
              case TEXT -> FullReportText.of(full, query.limit(), screen);
              case HTML -> HtmlPage.of(full);
              case JSON -> ReportJson.text(FullReportJson.of(full, Integer.MAX_VALUE)) + "\n";
              case CSV -> new RankingCsv().next(full.ranking());
            });
    output.noteWritten(format);
  }

  private FullReport find(Query query, boolean isPage) {
    inputs.rely(Reliance.SHOWS.from(query.scope().from()));
    Snapshot before = newer == null ? null : read(first);
    try (CombinedInput input = inputs.combineSide(List.of(newer == null ? first : newer))) {
      inputs.noteUnusedLogOptions();
      inputs.checkOrder(query.by());
      if (isPage) {
        input.keepTimeSeries();
      }
      return input.select(
          selection.window(),
          end -> true,
          chosen -> find(input, AttributedMerge.of(chosen), before, query, isPage));
    }
  }

  private FullReport find(
      CombinedInput input,
      AttributedMerge merged,
      @Nullable Snapshot before,
      Query query,
      boolean isPage)
      throws IOException {
    Snapshot snapshot = merged.result().snapshot();
    if (output.isFile()) {
      snapshot.summary().variants().keepOnlyIfAllowed(BuiltTextPolicy.LOCAL);
    }
    boolean listsAll = isPage && selection.isFlexible();
    RankingView ranking = selection.rank(snapshot, listsAll ? Integer.MAX_VALUE : query.limit());
    Diff diff = null;
    if (before != null) {
      DiffCommand.noteSharedEvents(before, snapshot);
      diff = Diff.of(before, snapshot, query.scope()::covers);
    }
    Timeline timeline =
        isPage && snapshot.hasRates()
            ? Timeline.of(merged.result(), ranking.report().rows())
            : null;
    return new FullReport(input.name(), ranking, query.scope(), merged, timeline, diff);
  }

  private Snapshot read(String target) {
    try (CombinedInput input = inputs.combineSide(List.of(target))) {
      return input.read(selection.window());
    }
  }
}
