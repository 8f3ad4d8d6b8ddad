package dev.logcensus.cli.diff;

import com.google.gson.JsonArray;
import com.google.gson.JsonObject;
import dev.logcensus.cli.diff.Diff.Change;
import dev.logcensus.cli.diff.Diff.Count;
import dev.logcensus.cli.diff.Diff.Kind;
import dev.logcensus.cli.merge.InstanceShare;
import dev.logcensus.internal.report.DetailsJson;
import dev.logcensus.internal.report.ReportJson;
import dev.logcensus.internal.snapshot.Snapshot;
import dev.logcensus.internal.statement.Statement;
import dev.logcensus.internal.summary.Absences;
import dev.logcensus.internal.summary.Measure;
import dev.logcensus.internal.summary.Summary;
import java.util.Objects;

/**
 * Writes a {@link Diff} as JSON. Programs rely on it, so fields may be added, but never removed or
 * given another meaning.
 */
public final class DiffJson {
  private DiffJson() {}

  /** Returns the JSON, with the first {@code limit} statements of each kind. */
  public static JsonObject of(Diff diff, int limit) {
    JsonObject json = new JsonObject();
    json.addProperty("by", diff.basis().label());
    json.add("before", side(diff.older()));
    json.add("after", side(diff.newer()));
    json.addProperty("bytesCaution", diff.bytesCaution().orElse(null));
    JsonObject counts = new JsonObject();
    json.add("counts", counts);
    for (Kind kind : Kind.values()) {
      JsonArray changes = new JsonArray();
      diff.changes(kind).stream().limit(limit).forEach(each -> changes.add(change(each, diff)));
      json.add(kind.label(), changes);
      counts.addProperty(kind.label(), diff.changes(kind).size());
    }
    counts.addProperty("unchanged", diff.unchanged());
    return json;
  }

  private static JsonObject side(DiffSide side) {
    Snapshot snapshot = side.snapshot();
    JsonObject json = new JsonObject();
    ReportJson.addPeriod(json, snapshot, side.fromMillis(), side.seconds());
    json.addProperty("instances", InstanceShare.of(snapshot.parts(), Measure.EVENTS).size());
    json.addProperty("events", side.events());
    json.addProperty("bytesMeaning", side.summary().bytesMeaning().label());
    DetailsJson.addSuppressed(json, side.suppressed());
    json.addProperty("shed", snapshot.summary().shed().events());
    json.addProperty("saturated", new Absences(snapshot.summary()).isSaturated());
    json.addProperty("falsePositiveRate", new Absences(snapshot.summary()).falsePositiveRate());
    return json;
  }

  private static JsonObject change(Change change, Diff diff) {
    JsonObject json = ReportJson.statement(change.statement(), change.type());
    Summary summary = diff.summaryOf(change.statement());
    DetailsJson.addSource(json, change.statement(), summary);
    json.add("cause", change.cause() == null ? null : DetailsJson.of(change.cause()));
    json.addProperty("caller", Objects.toString(change.caller(), null));
    JsonArray rose = new JsonArray();
    if (change.hasMoreEvents()) {
      rose.add("events");
    }
    if (change.grown() != null) {
      rose.add("bytes");
    }
    json.add("rose", rose);
    json.add("causes", DetailsJson.causes(change.statement(), summary));
    DetailsJson.addSuppressed(json, diff.newer().suppressed(change.statement()));
    json.add("before", count(change.statement(), change.older(), diff.older()));
    json.add("after", count(change.statement(), change.newer(), diff.newer()));
    return json;
  }

  private static JsonObject count(Statement statement, Count count, DiffSide side) {
    JsonObject json = new JsonObject();
    json.addProperty("events", count.least());
    json.addProperty("error", count.most() - count.least());
    json.addProperty("bytesPerEvent", side.meanBytes(statement));
    json.addProperty("perMinute", side.snapshot().hasRates() ? side.perMinute(count) : null);
    return json;
  }
}
