package dev.logcensus;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Where the exceptions that were logged with a statement came from. Immutable. */
public final class RootCause {
  private final JsonObject json;

  RootCause(JsonObject json) {
    this.json = json;
  }

  /** Returns the root cause's class. */
  public String exception() {
    return json.get("exception").getAsString();
  }

  /** Returns the stack frame that best names the fault, if it had a stack trace. */
  public Optional<String> location() {
    return JsonFields.optional(json, "at").map(JsonElement::getAsString);
  }

  /** Returns the events that had this cause. */
  public long events() {
    return json.get("events").getAsLong();
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof RootCause that && json.equals(that.json);
  }

  @Override
  public int hashCode() {
    return json.hashCode();
  }

  @Override
  public String toString() {
    return exception() + location().map(" at "::concat).orElse("");
  }
}
