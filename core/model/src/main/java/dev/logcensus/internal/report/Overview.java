package dev.logcensus.internal.report;

import static dev.logcensus.internal.report.EstimateText.labelled;
import static dev.logcensus.internal.report.ReportText.number;
import static java.util.stream.Collectors.joining;

import com.google.gson.JsonObject;
import dev.logcensus.internal.snapshot.Snapshot;
import dev.logcensus.internal.statement.Level;
import dev.logcensus.internal.statement.Statement;
import dev.logcensus.internal.summary.ContextSummary;
import dev.logcensus.internal.summary.Row;
import dev.logcensus.internal.summary.Summary;
import dev.logcensus.internal.summary.Surges;
import dev.logcensus.internal.summary.Surges.Surge;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Describes a window as a whole: its error share, concentration, distinct values and surges. */
public final class Overview implements Answer {
  private static final int SURGES = 20;
  private static final double MOST_EVENTS = 0.8;

  private final Report surging;
  private final boolean isOfLogFiles;

  public Overview(String window, Snapshot snapshot) {
    this(window, snapshot, false);
  }

  /** Only a running census follows rates, so of a log file it is unknown what surged. */
  public Overview(String window, Snapshot snapshot, boolean isOfLogFiles) {
    this.isOfLogFiles = isOfLogFiles;
    Surges surges = snapshot.summary().surges();
    List<Row> rows =
        Report.of(window, snapshot, Query.top(Order.SURGE, SURGES)).rows().stream()
            .filter(row -> surges.of(row.statement().id()).filter(Surge::isSurging).isPresent())
            .toList();
    surging = new Report(window, Order.SURGE, snapshot, rows);
  }

  /** Returns the exact share of the events that are at ERROR; 0 without events. */
  public static double errorShare(Summary summary) {
    return (double) summary.totals().of(Level.ERROR).events()
        / Math.max(1, summary.totals().sum().events());
  }

  @Override
  public List<String> lines() {
    Summary summary = surging.summary();
    List<String> lines = new ArrayList<>();
    lines.add(labelled("Window", surging.window()));
    lines.add(
        labelled(
            "Events",
            "%s, of which %s (%s) at ERROR"
                .formatted(
                    number(surging.total().events()),
                    number(summary.totals().of(Level.ERROR).events()),
                    EstimateText.percent(errorShare(summary)))));
    DetailsText.suppressed(summary.suppressions().total())
        .ifPresent(text -> lines.add(labelled("Limits", text)));
    lines.add(labelled("Statements", statements(summary)));
    for (String name : summary.contexts().distinct().keySet()) {
      lines.add(labelled("Distinct", distinct(summary, name)));
    }
    long surges = summary.surges().surging();
    String none = isOfLogFiles ? "not measured in log files" : "nothing";
    lines.add(labelled("Surging", surges == 0 ? none : number(surges)));
    for (Row row : surging.rows()) {
      Statement statement = row.statement();
      lines.add(
          "  %s  %-5s  %s".formatted(statement.hexId(), statement.level(), statement.logger()));
      lines.add("    " + ReportText.describe(statement));
      summary.sources().main(statement).ifPresent(at -> lines.add("    at " + at));
      summary
          .surges()
          .of(statement.id())
          .ifPresent(surge -> lines.add("    " + EstimateText.surge(surge)));
    }
    return lines;
  }

  /** Returns the JSON report, with the surging statements as its rows. */
  @Override
  public JsonObject json() {
    return ReportJson.of(surging);
  }

  @Override
  public Optional<Statement> lead() {
    return surging.rows().stream().findFirst().map(Row::statement);
  }

  /** Says whether it is one statement or everything. */
  private static String statements(Summary summary) {
    long distinct = summary.distinctStatements();
    long total = summary.totals().sum().events();
    long[] counts =
        summary.rows().stream().mapToLong(row -> row.counted().events()).sorted().toArray();
    int busiest = 0;
    long covered = 0;
    while (busiest < counts.length && covered < MOST_EVENTS * total) {
      covered += counts[counts.length - ++busiest];
    }
    return distinct < 2 || busiest == 0
        ? number(distinct)
        : "%s; the busiest %s %s of the events"
            .formatted(
                number(distinct),
                busiest == 1 ? "makes" : number(busiest) + " make",
                EstimateText.percent((double) covered / total));
  }

  private static String distinct(Summary summary, String name) {
    ContextSummary contexts = summary.contexts();
    return "%s %s (%s)"
        .formatted(
            name,
            EstimateText.distinct(contexts.distinct().get(name)),
            summary.totals().names().stream()
                .map(type -> type + " " + EstimateText.distinct(contexts.distinct(type).get(name)))
                .collect(joining(", ")));
  }
}
