package dev.logcensus.internal.live;

/** What a counter counts. An appender may write an event apart from the thread that counts it. */
public enum Channel {
  /** Events, with the bytes that are known when they are counted. */
  EVENTS,

  /** Other writes on the thread that logged the event. */
  CALLER_WRITES,

  /** What the threads of asynchronous appenders write. */
  BACKGROUND_WRITES,

  /** The same for an event that was logged several seconds before. */
  LATE_WRITES,

  /** Events that a limit has kept out of the log. */
  SUPPRESSED;

  /** False if it carries only bytes. */
  public boolean hasEvents() {
    return this == EVENTS || this == SUPPRESSED;
  }
}
