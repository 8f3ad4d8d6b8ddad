package dev.logcensus;

/**
 * A stretch of recent time. It moves in six steps, so it covers five sixths to all of its length.
 */
public enum TimeWindow {
  /** The last minute. */
  MINUTE("1m"),
  /** The last five minutes. */
  FIVE_MINUTES("5m"),
  /** The last hour. */
  HOUR("1h"),
  /** All the time since the census started. */
  ALL("all");

  private final String label;

  TimeWindow(String label) {
    this.label = label;
  }

  String label() {
    return label;
  }
}
