package dev.logcensus.internal.report;

import com.google.gson.JsonArray;
import com.google.gson.JsonObject;
import dev.logcensus.internal.statement.CodeLocation;
import dev.logcensus.internal.statement.Statement;
import dev.logcensus.internal.summary.CauseCount;
import dev.logcensus.internal.summary.DestinationBytes;
import dev.logcensus.internal.summary.Output;
import dev.logcensus.internal.summary.Share;
import dev.logcensus.internal.summary.Summary;
import dev.logcensus.internal.summary.Suppressed;
import java.util.List;
import java.util.Objects;

/**
 * Writes the JSON of a statement's call sites, exception causes, message variants and rate limit.
 */
public final class DetailsJson {
  private DetailsJson() {}

  /** Adds the main call site, or null, to {@code json} and returns it. */
  public static JsonObject addSource(JsonObject json, Statement statement, Summary summary) {
    json.addProperty(
        "source", summary.sources().main(statement).map(CodeLocation::toString).orElse(null));
    return json;
  }

  public static JsonArray causes(Statement statement, Summary summary) {
    JsonArray causes = new JsonArray();
    summary.causes().of(statement).forEach(count -> causes.add(of(count)));
    return causes;
  }

  public static JsonObject of(CauseCount count) {
    CodeLocation at = count.cause().at();
    JsonObject json = new JsonObject();
    json.addProperty("exception", count.cause().exception());
    json.addProperty("at", at == null ? null : at.toString());
    json.addProperty("under", Objects.toString(count.cause().under(), null));
    json.addProperty("events", count.events());
    return json;
  }

  public static void addSuppressed(JsonObject json, Suppressed suppressed) {
    json.addProperty("suppressed", suppressed.events());
    json.addProperty("tracesOmitted", suppressed.traces());
    json.addProperty("bytesSaved", suppressed.bytesSaved());
  }

  /** Adds where a statement's bytes went, or those of all statements. */
  static void addOutput(JsonObject json, Output output, long bytes, Summary summary) {
    JsonArray destinations = new JsonArray();
    for (DestinationBytes destination : summary.outputs().destinationsOf(output)) {
      JsonObject entry = new JsonObject();
      entry.addProperty("name", destination.name());
      entry.addProperty("bytes", destination.bytes());
      entry.addProperty("measured", destination.measured());
      destinations.add(entry);
    }
    json.addProperty("traceBytes", Math.min(bytes, output.traceBytes()));
    json.add("destinations", destinations);
  }

  static void add(JsonObject json, Statement statement, Summary summary) {
    addSource(json, statement, summary);
    json.add("sources", shares("at", summary.sources().of(statement)));
    json.add("causes", causes(statement, summary));
    json.add("variants", shares("template", summary.variants().of(statement)));
    addSuppressed(json, summary.suppressions().of(statement));
    json.addProperty("limited", summary.suppressions().isLimited(statement));
  }

  private static JsonArray shares(String name, List<? extends Share<?>> shares) {
    JsonArray array = new JsonArray();
    for (Share<?> share : shares) {
      JsonObject json = new JsonObject();
      json.addProperty(name, share.item().toString());
      json.addProperty("share", share.share());
      array.add(json);
    }
    return array;
  }
}
