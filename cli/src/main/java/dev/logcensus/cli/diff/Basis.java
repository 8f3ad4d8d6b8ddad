package dev.logcensus.cli.diff;

import java.util.Locale;

/** What a diff compares. */
public enum Basis {
  /** Events a minute for each instance, which suits a service. */
  RATE,
  /** All events of each side, which suits runs of a batch job or a test suite. */
  COUNT;

  public String label() {
    return name().toLowerCase(Locale.ROOT);
  }
}
