package dev.logcensus;

import com.google.gson.JsonObject;
import dev.logcensus.internal.text.Printable;
import org.jspecify.annotations.Nullable;

/**
 * A pattern in a statement's messages, found in a sample of their text. It may hold runtime data.
 * Immutable.
 */
public final class TextVariant {
  private final JsonObject json;

  TextVariant(JsonObject json) {
    this.json = json;
  }

  /** Returns the pattern, with {@code <*>} for what varies. */
  public String template() {
    return json.get("template").getAsString();
  }

  /** Returns its share of the statement's sampled events, from 0 to 1. */
  public double share() {
    return json.get("share").getAsDouble();
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof TextVariant that && json.equals(that.json);
  }

  @Override
  public int hashCode() {
    return json.hashCode();
  }

  @Override
  public String toString() {
    return Printable.of(template());
  }
}
