package dev.logcensus.agent.hooks;

import dev.logcensus.internal.readers.Reload4jReader;
import dev.logcensus.internal.text.TextSize;
import org.apache.log4j.Appender;
import org.apache.log4j.Layout;
import org.apache.log4j.spi.LoggingEvent;
import org.jspecify.annotations.Nullable;

/** Measures what reload4j's layouts make, and the stack traces that its appenders add. */
public final class Reload4jOutputHook extends OutputHook<LoggingEvent> {
  public Reload4jOutputHook() {
    super(Reload4jReader.INSTANCE);
  }

  @Override
  @Nullable String nameOf(Object appender) {
    return ((Appender) appender).getName();
  }

  /** The event keeps the lines of its trace, which the appender is just about to ask for. */
  @Override
  long bytesAfterLayout(LoggingEvent event, Object appender) {
    long bytes = 0;
    if (event.getThrowableInformation() != null
        && ((Appender) appender).getLayout().ignoresThrowable()) {
      for (String line : event.getThrowableStrRep()) {
        bytes += TextSize.utf8(line) + Layout.LINE_SEP_LEN;
      }
    }
    return bytes;
  }
}
