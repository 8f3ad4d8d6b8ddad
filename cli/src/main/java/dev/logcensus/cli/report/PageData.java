package dev.logcensus.cli.report;

import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonPrimitive;
import dev.logcensus.cli.view.RankingJson;
import dev.logcensus.cli.view.RankingView;
import dev.logcensus.cli.view.Saving;
import dev.logcensus.internal.report.LimitAdvice;
import dev.logcensus.internal.report.OutputText;
import dev.logcensus.internal.report.ReportJson;
import dev.logcensus.internal.report.RowAdvice;
import dev.logcensus.internal.report.Scope;
import dev.logcensus.internal.report.Volume;
import dev.logcensus.internal.rules.BuiltTextPolicy;
import dev.logcensus.internal.statement.Level;
import dev.logcensus.internal.statement.Statement;
import dev.logcensus.internal.summary.Figures;
import dev.logcensus.internal.summary.Measure;
import dev.logcensus.internal.summary.Row;
import dev.logcensus.internal.summary.Summary;
import dev.logcensus.internal.text.Printable;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.List;
import java.util.stream.DoubleStream;
import org.jspecify.annotations.Nullable;

/**
 * Builds the JSON that the HTML page's script reads: the report's own JSON, and what only a page
 * can show.
 */
final class PageData {
  private static final int CHANGES = 500;

  /** A row gets advice if it has more than one in so many bytes, which keeps a page small. */
  private static final int ROWS_WITH_ADVICE = 500;

  private static final MathContext RATE_DIGITS = new MathContext(6);

  private static final JsonPrimitive MINED = new JsonPrimitive(Statement.Origin.MASKED.label());

  private PageData() {}

  static JsonObject of(FullReport full) {
    RankingView ranking = full.ranking();
    Summary summary = full.report().summary();
    // Pages get passed around, so they count as an export of message text.
    summary.variants().keepOnlyIfAllowed(BuiltTextPolicy.EXPORT);
    JsonObject json = FullReportJson.of(full, CHANGES);
    json.addProperty("bytesCaution", summary.bytesMeaning().caution().orElse(null));
    json.addProperty("forecastCaution", Saving.caution(full.report()).orElse(null));
    json.addProperty(
        "unstoppable", summary.outputs().unstoppable().map(OutputText::unstoppable).orElse(null));
    json.add("findings", PageFindings.of(full));
    JsonArray services = new JsonArray();
    full.services().forEach(services::add);
    json.add("services", services);
    json.addProperty("filtered", !full.scope().equals(Scope.ALL));
    json.addProperty("leftOut", full.merged().result().selection().overlaps().size());
    json.add("shedFigures", figures(full.report().summary().shed(), ranking));
    Timeline timeline = full.timeline();
    if (timeline != null) {
      JsonObject chart = timeline(timeline);
      chart.add("leaders", StepLeaders.of(timeline, full.report().rows()));
      json.add("timeline", chart);
    }
    long totalBytes = full.report().total().bytes();
    boolean isFleet = full.instances().size() > 1;
    List<Row> rows = full.report().rows();
    for (int i = 0; i < rows.size(); i++) {
      Row row = rows.get(i);
      JsonObject entry = json.getAsJsonArray("statements").get(i).getAsJsonObject();
      List.of("error", "monthlyCostError").forEach(entry::remove);
      entry.addProperty("package", FullReport.packageOf(row.statement().logger()));
      entry.remove("saving");
      if (row.counted().bytes() > totalBytes / ROWS_WITH_ADVICE) {
        entry.add(
            "advice",
            RowAdvice.of(row, full.report().snapshot()).json(totalBytes, LimitAdvice.ANY_JVM));
      }
      if (!row.error().equals(Figures.ZERO)) {
        entry.add("errors", figures(row.error(), ranking));
      }
      if (timeline != null) {
        addTrend(entry, timeline.perMinute(Measure.EVENTS, row));
      }
      if (isFleet) {
        full.merged()
            .leader(row.statement().id(), Measure.EVENTS)
            .ifPresent(
                leader -> {
                  entry.addProperty("leader", leader.instance());
                  entry.addProperty("leaderEvents", leader.figures().events());
                });
      }
    }
    hideNames(json, new RareNames(summary));
    return tidy(json).getAsJsonObject();
  }

  /**
   * A statement appears in the table, the findings and the changes, always with these two fields.
   */
  private static void hideNames(JsonElement json, RareNames names) {
    if (json instanceof JsonArray array) {
      array.forEach(item -> hideNames(item, names));
    } else if (json instanceof JsonObject object) {
      if (MINED.equals(object.get("origin"))) {
        String template = object.get("template").getAsString();
        String shown = names.hideIn(template);
        object.addProperty("template", shown);
        object.addProperty("hidesWords", shown.equals(template) ? null : true);
      }
      object.asMap().values().forEach(value -> hideNames(value, names));
    }
  }

  private static JsonObject figures(Figures figures, RankingView ranking) {
    JsonObject json = ReportJson.addFigures(new JsonObject(), figures);
    json.addProperty(RankingJson.costField(ranking), ranking.cost(Volume.of(figures)));
    return json;
  }

  private static JsonObject timeline(Timeline timeline) {
    JsonObject json = new JsonObject();
    json.addProperty("start", timeline.axis().start());
    json.addProperty("step", timeline.axis().step());
    for (Measure measure : Measure.ALL) {
      JsonObject levels = new JsonObject();
      for (Level level : Level.ALL) {
        JsonArray rates = new JsonArray();
        DoubleStream.of(timeline.perMinute(measure, level)).forEach(it -> rates.add(rate(it)));
        levels.add(level.name(), rates);
      }
      json.add(measure.label(), levels);
    }
    return json;
  }

  /**
   * Adds the trend as one character for each step: a digit of base 36, from 0 up to the peak, or a
   * space for a gap.
   */
  private static void addTrend(JsonObject entry, double[] rates) {
    double peak = DoubleStream.of(rates).filter(Double::isFinite).max().orElse(0);
    StringBuilder trend = new StringBuilder();
    for (double rate : rates) {
      int height = rate > 0 ? (int) Math.max(1, Math.round(35 * rate / peak)) : 0;
      trend.append(Double.isNaN(rate) ? ' ' : Character.forDigit(height, 36));
    }
    entry.addProperty("trend", trend.toString());
    entry.addProperty("peak", rate(peak));
  }

  private static @Nullable BigDecimal rate(double value) {
    return Double.isNaN(value) ? null : new BigDecimal(value, RATE_DIGITS);
  }

  /** Makes hidden characters visible, and saves the room of fields that are null or empty. */
  private static JsonElement tidy(JsonElement json) {
    if (json instanceof JsonObject object) {
      JsonObject kept = new JsonObject();
      object
          .asMap()
          .forEach(
              (key, value) -> {
                if (!value.isJsonNull()
                    && !(value instanceof JsonObject inner && inner.isEmpty())) {
                  kept.add(Printable.of(key), tidy(value));
                }
              });
      return kept;
    }
    if (json instanceof JsonArray array) {
      array.asList().replaceAll(PageData::tidy);
    }
    return json instanceof JsonPrimitive value && value.isString()
        ? new JsonPrimitive(Printable.of(value.getAsString()))
        : json;
  }
}
