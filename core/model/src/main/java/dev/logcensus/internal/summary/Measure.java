package dev.logcensus.internal.summary;

import java.util.List;
import java.util.Locale;

/** The measures by which statements can be ranked. */
public enum Measure {
  EVENTS,
  BYTES,
  WEIGHT;

  public static final List<Measure> ALL = List.of(values());

  /** Returns the name that users type. */
  public String label() {
    return name().toLowerCase(Locale.ROOT);
  }
}
