package dev.logcensus.agent.hooks;

import dev.logcensus.agent.weave.Framework;
import dev.logcensus.internal.readers.EventReader;
import dev.logcensus.internal.readers.Log4jNotices;
import dev.logcensus.internal.readers.Log4jOutputs;
import dev.logcensus.internal.readers.Log4jReader;
import dev.logcensus.internal.readers.Sizing;
import java.util.function.Consumer;
import org.apache.logging.log4j.core.Appender;
import org.apache.logging.log4j.core.LogEvent;
import org.apache.logging.log4j.core.Logger;
import org.apache.logging.log4j.core.config.LoggerConfig;
import org.jspecify.annotations.Nullable;

/** Counts Log4j 2's events, each on the thread that logged it. */
public final class Log4jHook extends EventHook<LoggerConfig, LogEvent> {
  /** By name, since loading the class would need the Disruptor, which may be absent. */
  private static final String RING_BUFFER_EVENT =
      "org.apache.logging.log4j.core.async.RingBufferLogEvent";

  public Log4jHook() {
    super(Framework.LOG4J2);
    Log4jReader.preload();
  }

  @Override
  public void filledIn(Object logger, Object event) {
    // A slot of the ring buffer is also filled in with nothing, to clear it.
    if (logger instanceof Logger named) {
      count(named.get(), (LogEvent) event, 0, 0);
    }
  }

  /**
   * An asynchronous logger's thread dispatches events that were counted already. They are those of
   * the ring buffer, and those that come with a predicate other than the first, {@code ALL}.
   */
  @Override
  boolean isCountedHere(LoggerConfig logger, LogEvent event, @Nullable Object predicate) {
    return !(predicate instanceof Enum<?> which && which.ordinal() != 0)
        && !RING_BUFFER_EVENT.equals(event.getClass().getName());
  }

  @Override
  Consumer<String> logOf(LoggerConfig logger, LogEvent event) {
    return Log4jNotices.to(
        () -> logger, event.getLoggerName(), event.getLevel(), event.getMarker());
  }

  /** Only an event that was made by hand, as Flogger does it, has not come through a logger. */
  @Override
  boolean hasPassed(LogEvent event) {
    return Log4jReader.INSTANCE.hasPassed(CAPTURE, event);
  }

  @Override
  EventReader<LogEvent> reader(LoggerConfig logger, LogEvent event) {
    return Log4jReader.INSTANCE;
  }

  /**
   * A logger does not show its configuration, so we look at its own appenders and its ancestors'.
   */
  @Override
  Sizing findSizing(LoggerConfig logger) {
    Sizing sizing = Sizing.FORMATTED_MESSAGE;
    for (LoggerConfig link = logger; link != null; link = link.getParent()) {
      for (Appender appender : link.getAppenders().values()) {
        sizing =
            sizing.and(
                Log4jOutputs.passesEventsOn(appender)
                    ? Sizing.WRITTEN
                    : Log4jOutputs.sizingOf(appender));
      }
    }
    return sizing;
  }
}
