package dev.logcensus.internal.report;

import com.google.gson.JsonArray;
import com.google.gson.JsonObject;
import dev.logcensus.internal.statement.Statement;
import dev.logcensus.internal.summary.Breakdown;
import dev.logcensus.internal.summary.DistinctCount;
import dev.logcensus.internal.summary.Summary;
import dev.logcensus.internal.summary.Surges.Surge;
import java.time.Instant;
import java.util.Map;

/**
 * Writes the JSON of a statement's estimates: distinct counts, most frequent values, surge and
 * first-seen time.
 */
final class EstimatesJson {
  private static final int VALUES = 10;

  private EstimatesJson() {}

  /**
   * Adds a statement's distinct counts, breakdowns, surge and first-seen time.
   *
   * @param hasTimes false if some events are from a log without times
   */
  static void add(JsonObject json, Statement statement, Summary summary, boolean hasTimes) {
    addDistinct(json, summary.contexts().distinct(statement));
    JsonObject breakdowns = new JsonObject();
    summary.contexts().breakdowns(statement).forEach((key, it) -> breakdowns.add(key, of(it)));
    json.add("breakdown", breakdowns);
    json.add("surge", summary.surges().of(statement.id()).map(EstimatesJson::of).orElse(null));
    var first = summary.firsts().of(statement.id());
    json.addProperty(
        "firstSeen", hasTimes ? first.map(it -> time(it.millis())).orElse(null) : null);
    json.addProperty("new", first.isPresent() && first.get().isNew());
  }

  /** A name that no event had a value for is left out: it is unknown, not 0. */
  static void addDistinct(JsonObject json, Map<String, DistinctCount> counts) {
    JsonObject distinct = new JsonObject();
    JsonObject errors = new JsonObject();
    counts.forEach(
        (name, count) -> {
          distinct.addProperty(name, count.count());
          JsonObject error = new JsonObject();
          error.addProperty("standardError", count.standardError());
          error.addProperty("atLeast", count.atLeast());
          errors.add(name, error);
        });
    json.add("distinct", distinct);
    json.add("distinctError", errors);
  }

  static String time(long millis) {
    return Instant.ofEpochMilli(millis).toString();
  }

  private static JsonObject of(Breakdown breakdown) {
    JsonArray values = new JsonArray();
    for (Breakdown.Value value : breakdown.values().stream().limit(VALUES).toList()) {
      JsonObject entry = new JsonObject();
      entry.addProperty("value", value.value());
      entry.addProperty("events", value.events());
      entry.addProperty("error", value.error());
      values.add(entry);
    }
    JsonObject json = new JsonObject();
    json.addProperty("events", breakdown.events());
    json.addProperty("atLeast", breakdown.atLeast());
    json.add("values", values);
    return json;
  }

  static JsonObject of(Surge surge) {
    JsonObject json = new JsonObject();
    json.addProperty("rate", surge.rate());
    json.addProperty("baseline", surge.baseline());
    json.addProperty("factor", surge.factor());
    json.addProperty("onset", surge.isSurging() ? time(surge.onsetMillis()) : null);
    return json;
  }
}
