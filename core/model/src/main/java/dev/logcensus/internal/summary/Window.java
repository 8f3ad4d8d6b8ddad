package dev.logcensus.internal.summary;

import dev.logcensus.internal.text.Labels;
import java.util.List;

/**
 * The sliding windows of recent time that can be queried. A window moves in six steps, so it covers
 * between five sixths and all of its nominal length.
 */
public enum Window {
  MINUTE("1m", 10_000),
  FIVE_MINUTES("5m", 50_000),
  HOUR("1h", 600_000),
  ALL("all", Long.MAX_VALUE);

  public static final List<Window> EACH = List.of(values());
  static final int STEPS = 6;

  private final String label;
  final long stepMillis;

  Window(String label, long stepMillis) {
    this.label = label;
    this.stepMillis = stepMillis;
  }

  /** Returns the name that users type. */
  public String label() {
    return label;
  }

  /** Returns the longest time that the window covers. */
  public long millis() {
    return this == ALL ? Long.MAX_VALUE : STEPS * stepMillis;
  }

  /**
   * Reads a label, ignoring case.
   *
   * @throws IllegalArgumentException if it is unknown; the message lists the valid labels
   */
  public static Window parse(String label) {
    return Labels.parse("window", label, EACH, Window::label);
  }
}
