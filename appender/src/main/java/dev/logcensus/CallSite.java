package dev.logcensus;

import com.google.gson.JsonObject;
import org.jspecify.annotations.Nullable;

/** A place in the code that logs a statement. Immutable. */
public final class CallSite {
  private final JsonObject json;

  CallSite(JsonObject json) {
    this.json = json;
  }

  /**
   * Returns the place as a stack trace shows it, such as {@code com.shop.Cart.add(Cart.java:42)}.
   */
  public String location() {
    return json.get("at").getAsString();
  }

  /** Returns its share of the statement's sampled events, from 0 to 1. */
  public double share() {
    return json.get("share").getAsDouble();
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof CallSite that && json.equals(that.json);
  }

  @Override
  public int hashCode() {
    return json.hashCode();
  }

  @Override
  public String toString() {
    return location();
  }
}
