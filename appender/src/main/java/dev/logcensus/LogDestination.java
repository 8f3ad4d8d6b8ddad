package dev.logcensus;

import com.google.gson.JsonObject;
import org.jspecify.annotations.Nullable;

/**
 * A place that events go to, such as a file or a collector, and the bytes that it got. Immutable.
 */
public final class LogDestination {
  private final JsonObject json;

  LogDestination(JsonObject json) {
    this.json = json;
  }

  /** Returns the name of its appender, or {@code otlp} for OpenTelemetry's agent. */
  public String name() {
    return json.get("name").getAsString();
  }

  /** Returns the bytes that went there, before any compression. */
  public long bytes() {
    return json.get("bytes").getAsLong();
  }

  /** Returns false if any of those bytes are estimated. */
  public boolean isMeasured() {
    return json.get("measured").getAsBoolean();
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof LogDestination that && json.equals(that.json);
  }

  @Override
  public int hashCode() {
    return json.hashCode();
  }

  @Override
  public String toString() {
    return name() + ": " + bytes() + " bytes, " + (isMeasured() ? "measured" : "estimated");
  }
}
