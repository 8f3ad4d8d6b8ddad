package dev.logcensus;

import java.util.Locale;

/** What statements are ranked by. */
public enum RankBy {
  /** Events times the weight that the rules give their type. */
  WEIGHT,
  /** The number of events. */
  EVENTS,
  /** The bytes that the events added to the log. */
  BYTES,
  /** The current rate, divided by the statement's usual rate. */
  SURGE;

  String label() {
    return name().toLowerCase(Locale.ROOT);
  }
}
