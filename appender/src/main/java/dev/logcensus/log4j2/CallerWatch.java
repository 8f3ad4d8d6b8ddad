package dev.logcensus.log4j2;

import dev.logcensus.internal.capture.Capture;
import dev.logcensus.internal.lifecycle.Census;
import dev.logcensus.internal.readers.Log4jReader;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.logging.log4j.Level;
import org.apache.logging.log4j.Marker;
import org.apache.logging.log4j.core.LogEvent;
import org.apache.logging.log4j.core.LoggerContext;
import org.apache.logging.log4j.core.config.Configuration;
import org.apache.logging.log4j.core.config.LoggerConfig;
import org.apache.logging.log4j.core.config.Property;
import org.apache.logging.log4j.core.impl.LogEventFactory;
import org.apache.logging.log4j.message.Message;
import org.jspecify.annotations.Nullable;

/**
 * Shows the census each event of a Log4j configuration on the caller's thread, where the stack
 * still leads to the application's code. It is needed only where another thread counts the event.
 */
final class CallerWatch {
  private static final Capture CAPTURE = Census.get().capture();

  /** A logger's own factory, which is called once for each of its events. */
  private record WatchedFactory(LogEventFactory original) implements LogEventFactory {
    @Override
    public LogEvent createEvent(
        String logger,
        Marker marker,
        String boundary,
        Level level,
        Message message,
        List<Property> properties,
        Throwable thrown) {
      return noticed(
          original.createEvent(logger, marker, boundary, level, message, properties, thrown));
    }

    @Override
    public LogEvent createEvent(
        String logger,
        Marker marker,
        String boundary,
        StackTraceElement location,
        Level level,
        Message message,
        List<Property> properties,
        Throwable thrown) {
      return noticed(
          original.createEvent(
              logger, marker, boundary, location, level, message, properties, thrown));
    }

    private static LogEvent noticed(LogEvent event) {
      Log4jReader.INSTANCE.notice(CAPTURE, event);
      return event;
    }
  }

  private final Configuration configuration;
  private final Map<LoggerConfig, WatchedFactory> factories = new HashMap<>();
  private @Nullable RingBufferWatch ringBuffer;

  CallerWatch(Configuration configuration) {
    this.configuration = configuration;
  }

  boolean isAllAsync() {
    LoggerContext context = configuration.getLoggerContext();
    // By name, since loading that class would need the Disruptor, which may be absent.
    return context != null && context.getClass().getName().endsWith(".AsyncLoggerContext");
  }

  /** Watches exactly these loggers. */
  void watch(Collection<LoggerConfig> loggers) {
    if (isAllAsync()) {
      // It is put on before it is needed, because loggers take it only when they are updated.
      if (ringBuffer == null) {
        ringBuffer = RingBufferWatch.putOn(configuration);
      }
      if (ringBuffer != null) {
        ringBuffer.setWatching(!loggers.isEmpty());
      }
      return;
    }
    factories.forEach(
        (logger, watched) -> {
          if (!loggers.contains(logger) && watched.equals(logger.getLogEventFactory())) {
            logger.setLogEventFactory(watched.original);
          }
        });
    factories.keySet().retainAll(loggers);
    for (LoggerConfig logger : loggers) {
      if (!factories.containsKey(logger)) {
        WatchedFactory watched = new WatchedFactory(logger.getLogEventFactory());
        factories.put(logger, watched);
        logger.setLogEventFactory(watched);
      }
    }
  }
}
