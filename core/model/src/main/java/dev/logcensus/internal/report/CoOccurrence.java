package dev.logcensus.internal.report;

import static dev.logcensus.internal.report.EstimateText.decimal;
import static dev.logcensus.internal.report.EstimateText.percent;
import static dev.logcensus.internal.report.ReportText.number;
import static dev.logcensus.internal.report.ReportText.plural;

import com.google.gson.JsonArray;
import com.google.gson.JsonObject;
import dev.logcensus.internal.base.Hex;
import dev.logcensus.internal.sketch.ItemSets;
import dev.logcensus.internal.sketch.ItemSets.ItemSet;
import dev.logcensus.internal.statement.Statement;
import dev.logcensus.internal.summary.Summary;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Answers which sets of statements occur in the same request. The search runs on the caller's
 * thread.
 */
public final class CoOccurrence implements Answer {
  private static final Duration TIME_LIMIT = Duration.ofSeconds(2);
  private static final int MIN_REQUESTS = 2;

  private final Map<Long, Statement> statements = new HashMap<>();
  private final Map<Long, String> types = new HashMap<>();
  private final @Nullable Long subject;
  private final int sampled;
  private final ItemSets.SearchResult result;

  /** The best sets of all, or those with {@code subject}, which the text then leaves out. */
  CoOccurrence(Summary summary, @Nullable Long subject, int limit, BooleanSupplier outOfTime) {
    Query.checkLimit(limit);
    summary.firsts().list().forEach(first -> know(first.statement(), first.type()));
    summary.rows().forEach(row -> know(row.statement(), row.type()));
    List<long[]> requests = summary.requests().transactions();
    this.subject = subject;
    this.sampled = requests.size();
    this.result =
        subject == null
            ? ItemSets.mine(requests, MIN_REQUESTS, limit, outOfTime)
            : ItemSets.mineContaining(subject, requests, MIN_REQUESTS, limit, outOfTime);
  }

  public static CoOccurrence of(Summary summary, int limit) {
    return new CoOccurrence(summary, null, limit, deadline());
  }

  static CoOccurrence with(Statement subject, Summary summary, int limit) {
    return new CoOccurrence(summary, subject.id(), limit, deadline());
  }

  @Override
  public List<String> lines() {
    if (sampled == 0) {
      return List.of(
          "No requests were sampled. That needs an MDC key that tells them apart, named in the rules: together: { key: traceId }");
    }
    List<String> lines = new ArrayList<>();
    if (result.sets().isEmpty()) {
      lines.add("Nothing repeats together in " + plural(sampled, "sampled request") + ".");
    }
    for (ItemSet set : result.sets()) {
      lines.add(
          "%s of %s sampled requests (%s +/- %s) logged all of these, %s times as many as by chance."
              .formatted(
                  number(set.count()),
                  number(sampled),
                  percent(set.support()),
                  decimal(200 * standardError(set)),
                  set.lift() < 100
                      ? decimal(set.lift())
                      : ReportText.estimate(Math.round(set.lift()))));
      lines.add(
          "Of the requests that logged the rarest of them, %s logged them all."
              .formatted(percent(set.confidence())));
      severeFirst(set).stream()
          .filter(id -> !id.equals(subject))
          .forEach(id -> lines.add("  " + describe(id)));
    }
    if (!result.complete()) {
      lines.add("The search ran out of time, so better sets may be missing.");
    }
    return lines;
  }

  @Override
  public JsonObject json() {
    JsonArray sets = new JsonArray();
    for (ItemSet set : result.sets()) {
      JsonArray members = new JsonArray();
      severeFirst(set).forEach(id -> members.add(member(id)));
      JsonObject json = new JsonObject();
      json.addProperty("requests", set.count());
      json.addProperty("support", set.support());
      json.addProperty("standardError", standardError(set));
      json.addProperty("confidence", set.confidence());
      json.addProperty("lift", set.lift());
      json.add("statements", members);
      sets.add(json);
    }
    JsonObject json = new JsonObject();
    json.addProperty("sampledRequests", sampled);
    json.addProperty("complete", result.complete());
    json.add("sets", sets);
    return json;
  }

  @Override
  public Optional<Statement> lead() {
    return result.sets().stream().findFirst().map(set -> statements.get(severeFirst(set).get(0)));
  }

  boolean hasSample() {
    return sampled > 0;
  }

  private void know(Statement statement, String type) {
    statements.put(statement.id(), statement);
    types.put(statement.id(), type);
  }

  private List<Long> severeFirst(ItemSet set) {
    Comparator<Long> byLevel =
        Comparator.comparing(
            statements::get, Comparator.nullsFirst(Comparator.comparing(Statement::level)));
    return set.items().stream().sorted(byLevel.reversed()).toList();
  }

  private String describe(long id) {
    Statement statement = statements.get(id);
    return statement == null ? Hex.of(id) + "  (not listed)" : EstimateText.statement(statement);
  }

  private JsonObject member(long id) {
    Statement statement = statements.get(id);
    JsonObject json =
        statement == null
            ? new JsonObject()
            : ReportJson.statement(statement, types.getOrDefault(id, ""));
    json.addProperty("id", Hex.of(id));
    return json;
  }

  /** Returns the standard error of the support, as an estimate of the share among all requests. */
  private double standardError(ItemSet set) {
    return Math.sqrt(set.support() * (1 - set.support()) / sampled);
  }

  private static BooleanSupplier deadline() {
    long end = System.nanoTime() + TIME_LIMIT.toNanos();
    return () -> System.nanoTime() - end > 0;
  }
}
