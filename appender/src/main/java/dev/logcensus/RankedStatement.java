package dev.logcensus;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A row of a {@link Ranking}: a statement and its figures in that window. Immutable. */
public final class RankedStatement {
  private final JsonObject json;

  RankedStatement(JsonObject json) {
    this.json = json;
  }

  /** Returns the statement that the figures are about. */
  public LogStatement statement() {
    return new LogStatement(json);
  }

  /** Returns its events. The true number is at least this. */
  public long events() {
    return json.get("events").getAsLong();
  }

  /** Returns the bytes that those events added to the log. */
  public long bytes() {
    return json.get("bytes").getAsLong();
  }

  /** Returns the part of those bytes that is stack trace. */
  public long traceBytes() {
    return JsonFields.count(json, "traceBytes");
  }

  /** Returns where its events went, the largest first, as an unmodifiable list. */
  public List<LogDestination> destinations() {
    return JsonFields.list(json, "destinations", LogDestination::new);
  }

  /** Returns those events times the weight of their type. */
  public long weight() {
    return json.get("weight").getAsLong();
  }

  /**
   * Returns the most by which the figure that was ranked by may be too low. It is 0 unless there
   * were more statements than the census has room for, or events were shed under overload.
   */
  public long error() {
    return json.get("error").getAsLong();
  }

  /** Returns its rate, or empty if it is too quiet for the census to track one. */
  public Optional<StatementRate> rate() {
    return JsonFields.optional(json, "surge")
        .map(JsonElement::getAsJsonObject)
        .map(StatementRate::new);
  }

  /** Returns whether it was first seen in this window, and is unknown to the rules' baseline. */
  public boolean isNew() {
    return json.get("new").getAsBoolean();
  }

  /** Returns the location of its main call site, if that is known. */
  public Optional<String> source() {
    return JsonFields.optional(json, "source").map(JsonElement::getAsString);
  }

  /** Returns its known call sites, as an unmodifiable list. */
  public List<CallSite> sources() {
    return JsonFields.list(json, "sources", CallSite::new);
  }

  /** Returns where its exceptions came from, as an unmodifiable list. */
  public List<RootCause> causes() {
    return JsonFields.list(json, "causes", RootCause::new);
  }

  /** Returns the patterns in its messages, as an unmodifiable list. */
  public List<TextVariant> variants() {
    return JsonFields.list(json, "variants", TextVariant::new);
  }

  /** Returns the events that a limit kept out of the log. */
  public long suppressed() {
    return json.get("suppressed").getAsLong();
  }

  /** Returns the events that were written without their stack trace, because of a limit. */
  public long tracesOmitted() {
    return json.has("tracesOmitted") ? json.get("tracesOmitted").getAsLong() : 0;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof RankedStatement that && json.equals(that.json);
  }

  @Override
  public int hashCode() {
    return json.hashCode();
  }

  @Override
  public String toString() {
    return statement() + ": " + events() + " events, " + bytes() + " bytes, weight " + weight();
  }
}
