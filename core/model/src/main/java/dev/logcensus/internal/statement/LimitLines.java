package dev.logcensus.internal.statement;

/**
 * Recognises the notices that limits write to the application's log. They are not counted or
 * limited.
 */
public final class LimitLines {
  public static final String PREFIX = "logcensus limit: ";

  private LimitLines() {}

  /**
   * Recognises such a line by its text, since that alone survives bridges and asynchronous
   * hand-overs.
   */
  public static boolean isOne(String message) {
    return message.startsWith(PREFIX);
  }
}
