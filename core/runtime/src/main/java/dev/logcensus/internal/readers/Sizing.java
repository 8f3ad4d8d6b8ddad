package dev.logcensus.internal.readers;

/**
 * Says how the size of an event is measured, which depends on the appenders that are configured.
 */
public enum Sizing {
  /** Some appender writes text that we measure, so an event has the bytes that were written. */
  WRITTEN,
  /**
   * No appender writes text that we measure, so an event has the size of its message and trace. An
   * argument that no appender has turned into text is left out, since its {@code toString} may
   * affect what those appenders get.
   */
  MESSAGE,
  /** There is no other appender at all, so the message may be formatted to learn its size. */
  FORMATTED_MESSAGE;

  /** Returns the sizing for a configuration that has the appenders of both. */
  public Sizing and(Sizing other) {
    return compareTo(other) <= 0 ? this : other;
  }
}
