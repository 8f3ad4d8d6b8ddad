package dev.logcensus;

import com.google.gson.JsonObject;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The top statements of a window, and the totals of all its statements. Immutable. */
public final class Ranking {
  private final String text;
  private final JsonObject json;
  private final String table;

  Ranking(String text, String table) {
    this.text = text;
    this.json = JsonFields.parse(text);
    this.table = table;
  }

  /** Returns the rows, first place first, as an unmodifiable list. */
  public List<RankedStatement> rows() {
    return JsonFields.list(json, "statements", RankedStatement::new);
  }

  /** Returns the window's exact number of events, also of statements that are not listed. */
  public long events() {
    return json.get("events").getAsLong();
  }

  /** Returns the bytes of all the window's events. */
  public long bytes() {
    return json.get("bytes").getAsLong();
  }

  /** Returns the part of those bytes that is stack trace. */
  public long traceBytes() {
    return JsonFields.count(json, "traceBytes");
  }

  /** Returns where the window's events went, the largest first, as an unmodifiable list. */
  public List<LogDestination> destinations() {
    return JsonFields.list(json, "destinations", LogDestination::new);
  }

  /** Returns the weight of all the window's events. */
  public long weight() {
    return json.get("weight").getAsLong();
  }

  /** Returns the start of the time that is covered. */
  public Instant from() {
    return Instant.parse(json.get("from").getAsString());
  }

  /** Returns the end of the time that is covered. */
  public Instant to() {
    return Instant.parse(json.get("to").getAsString());
  }

  /**
   * Returns the whole report on one line, as the MBean operation {@code reportJson} does. It has
   * more than the methods of this class, such as breakdowns and distinct values.
   */
  public String toJson() {
    return text;
  }

  /** Returns the ranking as a table for people, safe to print. Its layout may change. */
  public String toTable() {
    return table;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Ranking that && json.equals(that.json);
  }

  @Override
  public int hashCode() {
    return json.hashCode();
  }

  @Override
  public String toString() {
    return toTable();
  }
}
