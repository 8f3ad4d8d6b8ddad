package dev.logcensus.cli.view;

import static dev.logcensus.internal.report.ReportText.number;
import static java.time.temporal.ChronoUnit.SECONDS;

import com.google.gson.JsonArray;
import com.google.gson.JsonObject;
import dev.logcensus.internal.report.Query;
import dev.logcensus.internal.report.Report;
import dev.logcensus.internal.report.ReportJson;
import dev.logcensus.internal.report.ReportText;
import dev.logcensus.internal.snapshot.InstanceShare;
import dev.logcensus.internal.snapshot.MergeResult;
import dev.logcensus.internal.snapshot.SnapshotSelection;
import dev.logcensus.internal.summary.Figures;
import dev.logcensus.internal.summary.Measure;
import dev.logcensus.internal.summary.Row;
import dev.logcensus.internal.summary.Window;
import dev.logcensus.internal.text.TextTable;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** A sum of snapshots: its ranking, and who adds most to each statement and to the total. */
public final class MergeView {
  private final MergeResult merged;
  private final Report report;
  private final Measure by;
  private final List<InstanceShare> instances;
  private final int limit;

  public MergeView(MergeResult merged, Query query) {
    this.merged = merged;
    this.report = Report.of(Window.ALL.label(), merged.snapshot(), query);
    this.by = query.by().measure();
    this.instances = merged.instances(by);
    this.limit = query.limit();
  }

  public List<String> text() {
    SnapshotSelection selection = merged.selection();
    List<String> lines = new ArrayList<>();
    lines.add(
        "%s to %s. Instances: %s. Snapshots: %s counted, %s duplicate, %s left out"
            .formatted(
                Instant.ofEpochMilli(report.snapshot().fromMillis()).truncatedTo(SECONDS),
                Instant.ofEpochMilli(report.snapshot().toMillis()).truncatedTo(SECONDS),
                number(instances.size()),
                number(selection.counted().size()),
                number(selection.duplicates().size()),
                number(selection.overlaps().size())));
    lines.add(ReportText.heading(report));
    lines.add("");
    lines.addAll(statementTable());
    lines.add("");
    lines.addAll(instanceTable());
    if (instances.size() > limit) {
      lines.add("and %s more".formatted(number(instances.size() - limit)));
    }
    return lines;
  }

  /** The report that the MBean gives, with more fields. It lists every instance. */
  public String json() {
    JsonObject json = ReportJson.of(report);
    for (int i = 0; i < report.rows().size(); i++) {
      json.getAsJsonArray("statements")
          .get(i)
          .getAsJsonObject()
          .add("topInstance", leader(report.rows().get(i)).map(MergeView::json).orElse(null));
    }
    JsonArray shares = new JsonArray();
    instances.forEach(share -> shares.add(json(share)));
    json.add("instances", shares);
    json.addProperty("snapshots", merged.selection().counted().size());
    json.addProperty("duplicates", merged.selection().duplicates().size());
    JsonArray leftOut = new JsonArray();
    merged.selection().overlaps().forEach(input -> leftOut.add(input.name()));
    json.add("leftOut", leftOut);
    return ReportJson.text(json);
  }

  private static JsonObject json(InstanceShare share) {
    JsonObject json = new JsonObject();
    json.addProperty("service", share.service());
    json.addProperty("instance", share.instance());
    return ReportJson.addFigures(json, share.figures());
  }

  private List<String> statementTable() {
    TextTable table =
        new TextTable(
            4, "#", "SHARE", by.name(), "+ERR", "MOST FROM", "LEVEL", "LOGGER", "STATEMENT");
    int rank = 0;
    for (Row row : report.rows()) {
      table.add(
          Integer.toString(++rank),
          ReportText.share(report, row.counted()),
          number(row.counted().get(by)),
          number(row.error().get(by)),
          leader(row).map(share -> describe(share, row)).orElse("?"),
          row.statement().level().name(),
          row.statement().logger(),
          ReportText.describe(row.statement()));
    }
    addRemainder(table, "(other)", report.other());
    addRemainder(table, "(shed)", report.summary().shed());
    return table.lines();
  }

  private void addRemainder(TextTable table, String name, Figures figures) {
    table.add("", ReportText.share(report, figures), number(figures.get(by)), "", "", "", name);
  }

  private List<String> instanceTable() {
    TextTable table = new TextTable(4, "SHARE", "WEIGHT", "EVENTS", "BYTES", "SERVICE", "INSTANCE");
    for (InstanceShare share : instances.subList(0, Math.min(limit, instances.size()))) {
      table.add(
          ReportText.share(report, share.figures()),
          number(share.figures().weight()),
          number(share.figures().events()),
          number(share.figures().bytes()),
          share.service(),
          share.instance());
    }
    return table.lines();
  }

  private Optional<InstanceShare> leader(Row row) {
    return merged.leader(row.statement().id(), by);
  }

  private String describe(InstanceShare leader, Row row) {
    double percent = 100.0 * leader.figures().get(by) / Math.max(1, row.upper().get(by));
    return String.format(Locale.ROOT, "%s (%.1f%%)", leader.instance(), percent);
  }
}
