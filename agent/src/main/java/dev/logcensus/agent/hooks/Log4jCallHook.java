package dev.logcensus.agent.hooks;

import dev.logcensus.agent.bridge.LogcensusHook;
import dev.logcensus.internal.readers.Log4jGate;
import org.apache.logging.log4j.Level;
import org.apache.logging.log4j.Marker;
import org.apache.logging.log4j.core.Logger;
import org.apache.logging.log4j.message.Message;
import org.jspecify.annotations.Nullable;

/**
 * Checks the calls of Log4j 2's loggers against rate limits, before their messages are formatted.
 */
public final class Log4jCallHook extends LogcensusHook {
  /** By name, since loading the class would need the Disruptor, which may be absent. */
  private static final String ASYNC_LOGGER = "org.apache.logging.log4j.core.async.AsyncLogger";

  @Override
  public boolean suppressesFlood(
      Object logger, @Nullable Object level, @Nullable Object format, @Nullable Object last) {
    return level != null
        && format != null
        && Log4jGate.suppressesFlood(
            EventHook.LIMITER, (Logger) logger, (Level) level, (String) format, last);
  }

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
    // An asynchronous logger's event is finished in the ring buffer, where it cannot be taken back.
    boolean isLastCheck = ASYNC_LOGGER.equals(logger.getClass().getName());
    return level != null
        && message != null
        && Log4jGate.suppresses(
            EventHook.LIMITER,
            isLastCheck,
            logger,
            (Level) level,
            (Marker) marker,
            (Message) message,
            (Throwable) thrown);
  }
}
