package dev.logcensus.agent.hooks;

import dev.logcensus.agent.weave.Dispatches;
import dev.logcensus.agent.weave.Framework;
import dev.logcensus.internal.readers.EventReader;
import dev.logcensus.internal.readers.Log4jNotices;
import dev.logcensus.internal.readers.Log4jOutputs;
import dev.logcensus.internal.readers.Log4jReader;
import dev.logcensus.internal.readers.Outlets;
import java.util.function.Consumer;
import org.apache.logging.log4j.core.LogEvent;
import org.apache.logging.log4j.core.Logger;
import org.apache.logging.log4j.core.appender.routing.RoutingAppender;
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
      @Nullable Object[] dispatch = Dispatches.begin(event);
      if (dispatch != null) {
        try {
          exited(dispatch, named.get(), event);
        } finally {
          // This needs no method call, so it also works on a thread that has run out of stack.
          dispatch[0] = null;
        }
      }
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

  @Override
  Outlets findOutlets(LoggerConfig logger) {
    return Log4jOutputs.of(logger);
  }

  @Override
  boolean isMaker(Object appender) {
    return appender instanceof RoutingAppender;
  }
}
