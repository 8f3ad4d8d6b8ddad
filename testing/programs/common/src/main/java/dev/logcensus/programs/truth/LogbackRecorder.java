package dev.logcensus.programs.truth;

import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.classic.spi.IThrowableProxy;
import ch.qos.logback.core.UnsynchronizedAppenderBase;

/** Adds Logback's events to the {@link Recording}. */
public final class LogbackRecorder extends UnsynchronizedAppenderBase<ILoggingEvent> {
  @Override
  protected void append(ILoggingEvent event) {
    IThrowableProxy thrown = event.getThrowableProxy();
    Recording.add(
        event.getLoggerName(),
        event.getLevel().toString(),
        String.valueOf(event.getMessage()),
        event.getArgumentArray(),
        String.valueOf(event.getFormattedMessage()),
        thrown == null ? null : thrown.getClassName());
  }
}
