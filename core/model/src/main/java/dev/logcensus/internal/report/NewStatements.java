package dev.logcensus.internal.report;

import static dev.logcensus.internal.report.ReportText.number;
import static dev.logcensus.internal.report.ReportText.plural;

import com.google.gson.JsonArray;
import com.google.gson.JsonObject;
import dev.logcensus.internal.snapshot.Snapshot;
import dev.logcensus.internal.statement.Level;
import dev.logcensus.internal.statement.Statement;
import dev.logcensus.internal.summary.Absences;
import dev.logcensus.internal.summary.FirstOccurrences.First;
import dev.logcensus.internal.summary.Row;
import dev.logcensus.internal.summary.Summary;
import dev.logcensus.internal.text.TextTable;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Answers which statements a window saw for the first time since the start, leaving out those that
 * the baseline knows. The most severe come first, and among them the latest.
 */
public final class NewStatements implements Answer {
  private record NewStatement(First first, long least, long most) {}

  private final String window;
  private final Summary summary;
  private final boolean hasTimes;
  private final int total;
  private final List<NewStatement> listed = new ArrayList<>();

  public NewStatements(String window, Snapshot snapshot, int limit) {
    Query.checkLimit(limit);
    this.window = window;
    this.summary = snapshot.summary();
    this.hasTimes = snapshot.hasRates();
    List<First> firsts =
        summary.firsts().list().stream()
            .filter(First::isNew)
            .sorted(Comparator.comparing((First first) -> first.statement().level()).reversed())
            .toList();
    total = firsts.size();
    Map<Long, Row> rows = new HashMap<>();
    summary.rows().forEach(row -> rows.put(row.statement().id(), row));
    for (First first : firsts.subList(0, Math.min(limit, total))) {
      Row row = rows.get(first.statement().id());
      listed.add(
          row == null
              ? new NewStatement(
                  first, 1, Math.max(1, new Absences(summary).eventsAtMost(first.statement().id())))
              : new NewStatement(first, row.counted().events(), row.upper().events()));
    }
  }

  @Override
  public List<String> lines() {
    List<String> lines = new ArrayList<>();
    lines.add(
        "New in window %s: %s%s"
            .formatted(
                window,
                total == 0 ? "nothing" : number(total),
                listed.size() < total ? ", of which " + listed.size() + " are shown" : ""));
    if (total > 0) {
      TextTable table = new TextTable(2, "first seen", "events", "statement");
      for (NewStatement it : listed) {
        table.add(
            hasTimes ? EstimateText.time(it.first.millis()) : "unknown",
            EstimateText.between(it.least, it.most),
            EstimateText.statement(it.first.statement())
                + DetailsText.source(it.first.statement(), summary));
      }
      lines.addAll(table.lines());
    }
    if (dropped() > 0) {
      lines.add(
          "Too many to remember: " + plural(dropped(), "earlier statement") + " may be new too.");
    }
    DetailsText.unidentified(summary).ifPresent(lines::add);
    return lines;
  }

  @Override
  public JsonObject json() {
    JsonArray statements = new JsonArray();
    for (NewStatement it : listed) {
      JsonObject json = ReportJson.statement(it.first.statement(), it.first.type());
      DetailsJson.addSource(json, it.first.statement(), summary);
      json.addProperty("firstSeen", hasTimes ? EstimatesJson.time(it.first.millis()) : null);
      json.addProperty("events", it.least);
      json.addProperty("error", it.most - it.least);
      statements.add(json);
    }
    JsonObject json = new JsonObject();
    json.addProperty("window", window);
    json.addProperty("total", total);
    json.addProperty("dropped", dropped());
    json.addProperty("shed", summary.shed().events());
    json.add("statements", statements);
    return json;
  }

  @Override
  public Optional<Statement> lead() {
    return listed.stream().findFirst().map(it -> it.first.statement());
  }

  private long dropped() {
    return Level.ALL.stream().mapToLong(summary.firsts()::dropped).sum();
  }
}
