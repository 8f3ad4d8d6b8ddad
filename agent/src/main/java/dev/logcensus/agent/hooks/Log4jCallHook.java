package dev.logcensus.agent.hooks;

import dev.logcensus.agent.bridge.LogcensusHook;
import dev.logcensus.internal.readers.Log4jCalls;
import org.apache.logging.log4j.Level;
import org.apache.logging.log4j.Marker;
import org.apache.logging.log4j.core.Logger;
import org.apache.logging.log4j.message.Message;
import org.apache.logging.log4j.message.SimpleMessage;
import org.jspecify.annotations.Nullable;

/**
 * Checks the calls of Log4j 2's loggers against rate limits, before their messages are formatted.
 */
public final class Log4jCallHook extends LogcensusHook {
  private static final Message NO_MESSAGE = new SimpleMessage("");

  /** A logger has two such methods, which take the same things in another order. */
  @Override
  public boolean suppressesCall(
      Object logger,
      @Nullable Object first,
      @Nullable Object second,
      @Nullable Object third,
      @Nullable Object fourth,
      @Nullable Object fifth,
      @Nullable Object sixth) {
    return first instanceof Level
        ? suppresses((Logger) logger, first, second, fifth, sixth)
        : suppresses((Logger) logger, second, third, fourth, fifth);
  }

  private static boolean suppresses(
      Logger logger,
      @Nullable Object level,
      @Nullable Object marker,
      @Nullable Object message,
      @Nullable Object thrown) {
    return level != null
        && Log4jCalls.suppresses(
            EventHook.CAPTURE,
            logger,
            (Level) level,
            (Marker) marker,
            message == null ? NO_MESSAGE : (Message) message,
            (Throwable) thrown);
  }
}
