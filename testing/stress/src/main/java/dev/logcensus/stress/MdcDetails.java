package dev.logcensus.stress;

import dev.logcensus.internal.capture.EventDetails;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads the details of a test event that is just a map of its MDC. */
public record MdcDetails() implements EventDetails<Map<String, String>> {
  @Override
  public boolean hasFormatString(Map<String, String> event) {
    return true;
  }

  @Override
  public @Nullable String context(Map<String, String> event, String key) {
    return event.get(key);
  }
}
