package dev.logcensus.internal.metrics;

import java.util.Locale;

/** The labels that a series may have. Free text comes last, which the exporter's rules rely on. */
public enum Label {
  ID,
  LEVEL,
  TYPE,
  /** One of the rules' {@code distinct} names, such as "users". */
  NAME,
  LOGGER,
  EXCEPTION,
  TEMPLATE;

  /** Returns the name in Prometheus. */
  public String key() {
    return name().toLowerCase(Locale.ROOT);
  }
}
