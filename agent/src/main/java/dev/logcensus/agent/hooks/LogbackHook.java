package dev.logcensus.agent.hooks;

import ch.qos.logback.classic.Logger;
import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.core.sift.SiftingAppenderBase;
import dev.logcensus.agent.weave.Framework;
import dev.logcensus.internal.readers.EventReader;
import dev.logcensus.internal.readers.LogbackOutputs;
import dev.logcensus.internal.readers.LogbackReader;
import dev.logcensus.internal.readers.Outlets;
import dev.logcensus.internal.threads.Preload;
import java.util.function.Consumer;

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

  @Override
  EventReader<ILoggingEvent> readerForLimits(Logger logger, ILoggingEvent event) {
    return LogbackReader.AMONG_APPENDERS;
  }

  @Override
  Consumer<String> logOf(Logger logger, ILoggingEvent event) {
    return LogbackReader.noticesFor(logger, event);
  }

  @Override
  Object scopeOf(Logger logger) {
    return logger.getLoggerContext();
  }

  @Override
  Outlets findOutlets(Logger logger) {
    return LogbackOutputs.of(logger.getLoggerContext());
  }

  @Override
  boolean isMaker(Object appender) {
    return appender instanceof SiftingAppenderBase;
  }
}
