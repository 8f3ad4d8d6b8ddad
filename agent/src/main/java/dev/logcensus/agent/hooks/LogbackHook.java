package dev.logcensus.agent.hooks;

import ch.qos.logback.classic.Level;
import ch.qos.logback.classic.Logger;
import ch.qos.logback.classic.spi.ILoggingEvent;
import dev.logcensus.agent.weave.Framework;
import dev.logcensus.internal.capture.Preload;
import dev.logcensus.internal.readers.EventReader;
import dev.logcensus.internal.readers.LogbackGate;
import dev.logcensus.internal.readers.LogbackOutputs;
import dev.logcensus.internal.readers.LogbackReader;
import dev.logcensus.internal.readers.Sizing;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.slf4j.Marker;

/** Counts Logback's events. */
public final class LogbackHook extends EventHook<Logger, ILoggingEvent> {
  public LogbackHook() {
    super(Framework.LOGBACK);
    Preload.classes(LogbackReader.class, LogbackOutputs.class);
  }

  @Override
  EventReader<ILoggingEvent> reader(Logger logger, ILoggingEvent event) {
    return LogbackReader.AFTER_APPENDERS;
  }

  /** Fluent calls do not come this way, so the check of the finished event is the last. */
  @Override
  public boolean suppressesCall(
      Object logger,
      @Nullable Object boundary,
      @Nullable Object marker,
      @Nullable Object level,
      @Nullable Object message,
      @Nullable Object arguments,
      @Nullable Object thrown) {
    return level != null
        && message instanceof String format
        && LogbackGate.suppresses(
            LIMITER,
            false,
            (Logger) logger,
            (Marker) marker,
            (Level) level,
            format,
            (Object[]) arguments,
            (Throwable) thrown);
  }

  @Override
  @SuppressWarnings("deprecation") // its successor is missing from version 1.2
  Consumer<String> logOf(Logger logger, ILoggingEvent event) {
    return LogbackGate.logOf(logger, event.getMarker(), event.getLevel());
  }

  @Override
  Object scopeOf(Logger logger) {
    return logger.getLoggerContext();
  }

  @Override
  Sizing findSizing(Logger logger) {
    return LogbackOutputs.of(logger.getLoggerContext()).sizing();
  }
}
