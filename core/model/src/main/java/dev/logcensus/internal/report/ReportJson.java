package dev.logcensus.internal.report;

import static dev.logcensus.internal.report.EstimatesJson.addDistinct;

import com.google.gson.JsonArray;
import com.google.gson.JsonObject;
import dev.logcensus.internal.snapshot.Snapshot;
import dev.logcensus.internal.statement.Level;
import dev.logcensus.internal.statement.Statement;
import dev.logcensus.internal.summary.Figures;
import dev.logcensus.internal.summary.Measure;
import dev.logcensus.internal.summary.Output;
import dev.logcensus.internal.summary.Row;
import dev.logcensus.internal.summary.Summary;
import dev.logcensus.internal.text.Printable;

/**
 * Writes a {@link Report} as JSON. Programs rely on it, so fields may be added, but never removed
 * or given another meaning.
 */
public final class ReportJson {
  private ReportJson() {}

  /** Returns the JSON on one line, safe to print to a terminal. */
  public static String text(JsonObject json) {
    return Printable.of(json.toString());
  }

  public static JsonObject of(Report report) {
    Summary summary = report.summary();
    JsonObject json = new JsonObject();
    json.addProperty("window", report.window());
    json.addProperty("by", report.by().label());
    addFigures(json, report.total());
    json.addProperty("bytesMeaning", summary.bytesMeaning().label());
    DetailsJson.addOutput(json, summary.outputs().total(), report.total().bytes(), summary);
    DetailsJson.addSuppressed(json, summary.suppressions().total());
    json.addProperty("shed", summary.shed().events());
    json.addProperty("contextShed", summary.contexts().unexamined());
    json.addProperty("ignored", summary.ignored());
    json.addProperty("distinctStatements", summary.distinctStatements());
    addPeriod(json, report.snapshot(), report.snapshot().fromMillis(), report.seconds());
    json.addProperty("errorShare", Overview.errorShare(summary));
    json.add("effectiveStatements", concentration(summary));
    json.addProperty("surging", summary.surges().surging());
    addDistinct(json, summary.contexts().distinct());
    JsonArray statements = new JsonArray();
    report.rows().forEach(row -> statements.add(row(row, report)));
    json.add("statements", statements);
    json.add("other", addFigures(new JsonObject(), report.other()));
    json.add("levels", levels(summary));
    json.add("types", types(summary));
    return json;
  }

  /** Adds the time that an answer covers, as nulls if some events are from a log without times. */
  public static void addPeriod(
      JsonObject json, Snapshot snapshot, long fromMillis, double seconds) {
    boolean hasTimes = snapshot.hasRates();
    json.addProperty("from", hasTimes ? EstimatesJson.time(fromMillis) : null);
    json.addProperty("to", hasTimes ? EstimatesJson.time(snapshot.toMillis()) : null);
    json.addProperty("seconds", hasTimes ? seconds : null);
  }

  /** Returns the fields that say which statement this is. */
  public static JsonObject statement(Statement statement, String type) {
    JsonObject json = new JsonObject();
    json.addProperty("id", statement.hexId());
    json.addProperty("origin", statement.origin().label());
    json.addProperty("logger", statement.logger());
    json.addProperty("level", statement.level().name());
    json.addProperty("type", type);
    json.addProperty("template", statement.template());
    json.addProperty("literal", statement.isLiteral());

    json.addProperty("exception", statement.exception());
    return json;
  }

  /** Returns all that the report knows of one statement. */
  public static JsonObject row(Row row, Report report) {
    JsonObject json = addFigures(statement(row.statement(), row.type()), row.counted());
    json.addProperty("error", row.error().get(report.by().measure()));
    Output output = report.summary().outputs().of(row.statement());
    DetailsJson.addOutput(json, output, row.counted().bytes(), report.summary());
    DetailsJson.add(json, row.statement(), report.summary());
    EstimatesJson.add(json, row.statement(), report.summary(), report.snapshot().hasRates());
    return json;
  }

  private static JsonObject concentration(Summary summary) {
    Concentration effective = Concentration.of(summary);
    JsonObject json = new JsonObject();
    json.addProperty("estimate", effective.estimate());
    json.addProperty("least", effective.least());
    json.addProperty("most", effective.most());
    return json;
  }

  private static JsonObject levels(Summary summary) {
    JsonObject json = new JsonObject();
    for (Level level : Level.ALL) {
      json.add(level.name(), addFigures(new JsonObject(), summary.totals().of(level)));
    }
    return json;
  }

  private static JsonObject types(Summary summary) {
    JsonObject json = new JsonObject();
    for (String name : summary.totals().names()) {
      JsonObject type = addFigures(new JsonObject(), summary.totals().of(name));
      type.addProperty("distinctStatements", summary.distinctStatements(name));
      addDistinct(type, summary.contexts().distinct(name));
      json.add(name, type);
    }
    return json;
  }

  /** Adds the three measures to {@code json}, and returns it. */
  public static JsonObject addFigures(JsonObject json, Figures figures) {
    Measure.ALL.forEach(measure -> json.addProperty(measure.label(), figures.get(measure)));
    return json;
  }
}
