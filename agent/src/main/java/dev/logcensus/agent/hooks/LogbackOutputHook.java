package dev.logcensus.agent.hooks;

import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.core.Appender;
import dev.logcensus.internal.readers.LogbackReader;
import org.jspecify.annotations.Nullable;

/** Measures what Logback's encoders make. */
public final class LogbackOutputHook extends OutputHook<ILoggingEvent> {
  public LogbackOutputHook() {
    super(LogbackReader.AFTER_APPENDERS);
  }

  @Override
  @Nullable String nameOf(Object appender) {
    return ((Appender<?>) appender).getName();
  }

  @Override
  boolean isEvent(Object written) {
    return written instanceof ILoggingEvent;
  }
}
