package dev.logcensus.programs.truth;

import org.apache.log4j.AppenderSkeleton;
import org.apache.log4j.spi.LoggingEvent;
import org.apache.log4j.spi.ThrowableInformation;

/** Adds reload4j's events, which only ever hold finished text, to the {@link Recording}. */
public final class Reload4jRecorder extends AppenderSkeleton {
  @Override
  protected void append(LoggingEvent event) {
    String text = String.valueOf(event.getRenderedMessage());
    ThrowableInformation thrown = event.getThrowableInformation();
    Recording.add(
        event.getLoggerName(),
        event.getLevel().toString(),
        text,
        null,
        text,
        thrown == null ? null : thrown.getThrowable().getClass().getName());
  }

  @Override
  public boolean requiresLayout() {
    return false;
  }

  @Override
  public void close() {}
}
