package dev.logcensus.internal.summary;

import java.util.List;
import java.util.Locale;

/** What statements are ranked by. */
public enum Measure {
  EVENTS,
  BYTES,
  WEIGHT;

  public static final List<Measure> ALL = List.of(values());

  /** The name that users type. */
  public String label() {
    return name().toLowerCase(Locale.ROOT);
  }
}
