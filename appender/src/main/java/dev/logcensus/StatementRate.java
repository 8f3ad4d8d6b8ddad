package dev.logcensus;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import java.time.Instant;
import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A statement's current rate beside its usual one. Immutable. */
public final class StatementRate {
  private final JsonObject json;

  StatementRate(JsonObject json) {
    this.json = json;
  }

  /** Returns the current rate, in events a second. */
  public double current() {
    return json.get("rate").getAsDouble();
  }

  /** Returns the usual rate, in events a second. */
  public double usual() {
    return json.get("baseline").getAsDouble();
  }

  /**
   * Returns how many times its usual rate the statement now has. It is finite even if that rate is
   * 0.
   */
  public double factor() {
    return json.get("factor").getAsDouble();
  }

  /** Returns when the surge began, or empty if the statement is not surging. */
  public Optional<Instant> surgingSince() {
    return JsonFields.optional(json, "onset").map(JsonElement::getAsString).map(Instant::parse);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof StatementRate that && json.equals(that.json);
  }

  @Override
  public int hashCode() {
    return json.hashCode();
  }

  @Override
  public String toString() {
    return String.format(Locale.ROOT, "%.1f/s, usually %.1f/s", current(), usual());
  }
}
