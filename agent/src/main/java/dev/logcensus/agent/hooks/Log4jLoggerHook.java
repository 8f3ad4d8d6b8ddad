package dev.logcensus.agent.hooks;

import dev.logcensus.agent.bridge.LogcensusHook;
import dev.logcensus.internal.limit.Verdict;
import dev.logcensus.internal.readers.Log4jCalls;
import org.apache.logging.log4j.Level;
import org.apache.logging.log4j.Logger;
import org.apache.logging.log4j.Marker;
import org.apache.logging.log4j.message.Message;
import org.apache.logging.log4j.message.SimpleMessage;
import org.jspecify.annotations.Nullable;

/**
 * The base class of the hooks that put the calls of Log4j 2's loggers to their limits, before their
 * messages are formatted. It needs only Log4j's API.
 */
abstract class Log4jLoggerHook extends LogcensusHook implements Log4jCalls.Notices {
  private static final Message NO_MESSAGE = new SimpleMessage("");

  /** A logger has two such methods, which take the same things in another order. */
  @Override
  public @Nullable Object limitCall(
      Object logger,
      @Nullable Object first,
      @Nullable Object second,
      @Nullable Object third,
      @Nullable Object fourth,
      @Nullable Object fifth,
      @Nullable Object sixth) {
    return first instanceof Level
        ? limit((Logger) logger, first, second, fifth, sixth)
        : limit((Logger) logger, second, third, fourth, fifth);
  }

  /** A call has passed its limit. */
  void passed() {}

  private @Nullable Object limit(
      Logger logger,
      @Nullable Object level,
      @Nullable Object marker,
      @Nullable Object message,
      @Nullable Object thrown) {
    Message own = message == null ? NO_MESSAGE : (Message) message;
    Verdict verdict =
        level == null
            ? Verdict.PASSES
            : Log4jCalls.ask(
                EventHook.CAPTURE,
                logger,
                (Level) level,
                (Marker) marker,
                own,
                (Throwable) thrown,
                this);
    if (verdict.isSuppressed()) {
      return true;
    }
    passed();
    return verdict.note();
  }
}
