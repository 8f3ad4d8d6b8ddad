package dev.logcensus.cli.view;

import static dev.logcensus.internal.report.ReportText.number;
import static java.time.temporal.ChronoUnit.SECONDS;

import com.google.gson.JsonArray;
import com.google.gson.JsonObject;
import dev.logcensus.cli.console.Screen;
import dev.logcensus.cli.merge.AttributedMerge;
import dev.logcensus.cli.merge.InstanceShare;
import dev.logcensus.internal.report.LimitAdvice;
import dev.logcensus.internal.report.RankingColumn;
import dev.logcensus.internal.report.RankingLine;
import dev.logcensus.internal.report.Report;
import dev.logcensus.internal.report.ReportJson;
import dev.logcensus.internal.report.Volume;
import dev.logcensus.internal.snapshot.SnapshotSelection;
import dev.logcensus.internal.summary.Figures;
import dev.logcensus.internal.summary.Measure;
import dev.logcensus.internal.summary.Row;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/**
 * Prints the result of the {@code merge} command: the ranking, and which instance adds most to each
 * statement and to the total.
 */
public final class MergeView {
  private final AttributedMerge merged;
  private final RankingView ranking;
  private final Report report;
  private final Measure by;
  private final List<InstanceShare> instances;
  private final int limit;

  public MergeView(AttributedMerge merged, RankingView ranking, int limit) {
    this.merged = merged;
    this.ranking = ranking;
    this.report = ranking.report();
    this.by = report.by().measure();
    this.instances = merged.instances(by);
    this.limit = limit;
  }

  /**
   * Returns the instances in the ranking's order, each with its service if {@code namesService}.
   */
  public static List<RankingLine> instances(
      AttributedMerge merged, RankingView ranking, boolean namesService) {
    List<InstanceShare> shares = merged.instances(Measure.EVENTS);

    List<RankingLine> lines = new ArrayList<>();
    for (InstanceShare share : shares) {
      String name = (namesService ? share.service() + " / " : "") + share.instance();
      Volume volume = shares.size() == 1 ? ranking.total() : merged.volumeOf(share);
      lines.add(new RankingLine(1, name, volume, Figures.ZERO, null));
    }
    return ranking.rank(lines);
  }

  public List<String> text(String input, Screen screen) {
    SnapshotSelection selection = merged.result().selection();
    List<String> lines = new ArrayList<>();
    String period =
        "%s to %s. "
            .formatted(
                Instant.ofEpochMilli(report.snapshot().fromMillis()).truncatedTo(SECONDS),
                Instant.ofEpochMilli(report.snapshot().toMillis()).truncatedTo(SECONDS));
    lines.add(
        "%sInstances: %s. Snapshots: %s counted, %s duplicate, %s left out"
            .formatted(
                ranking.hasRates() ? period : "",
                number(instances.size()),
                number(selection.counted().size()),
                number(selection.duplicates().size()),
                number(selection.overlaps().size())));
    RankingColumn mostFrom =
        RankingColumn.ofRow(
            "MOST FROM", false, row -> leader(row).map(share -> describe(share, row)).orElse("?"));
    lines.addAll(RankingText.of(input, ranking, List.of(mostFrom), screen));
    lines.add("");
    lines.addAll(
        Columns.groupTable(
            "SERVICE / INSTANCE",
            instances(merged, ranking, true).stream().limit(limit).toList(),
            ranking));
    if (instances.size() > limit) {
      lines.add("and %s more".formatted(number(instances.size() - limit)));
    }
    if (ranking.isAboutSavings()) {
      lines.addAll(new AdviceView(ranking, LimitAdvice.ANY_JVM).lines(screen));
    }
    return lines;
  }

  /** Returns the report that the MBean gives, with more fields. It lists every instance. */
  public String json() {
    JsonObject json = RankingJson.tree(ranking);
    for (int i = 0; i < report.rows().size(); i++) {
      json.getAsJsonArray("statements")
          .get(i)
          .getAsJsonObject()
          .add("topInstance", leader(report.rows().get(i)).map(MergeView::json).orElse(null));
    }
    JsonArray shares = new JsonArray();
    instances.forEach(share -> shares.add(json(share)));
    json.add("instances", shares);
    json.addProperty("snapshots", merged.result().selection().counted().size());
    json.addProperty("duplicates", merged.result().selection().duplicates().size());
    JsonArray leftOut = new JsonArray();
    merged.result().selection().overlaps().forEach(input -> leftOut.add(input.name()));
    json.add("leftOut", leftOut);
    return ReportJson.text(json);
  }

  private static JsonObject json(InstanceShare share) {
    JsonObject json = new JsonObject();
    json.addProperty("service", share.service());
    json.addProperty("instance", share.instance());
    return ReportJson.addFigures(json, share.figures());
  }

  private Optional<InstanceShare> leader(Row row) {
    return merged.leader(row.statement().id(), by);
  }

  private String describe(InstanceShare leader, Row row) {
    double percent = 100.0 * leader.figures().get(by) / Math.max(1, row.upper().get(by));
    return String.format(Locale.ROOT, "%s (%.1f%%)", leader.instance(), percent);
  }
}
