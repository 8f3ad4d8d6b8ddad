package dev.logcensus.agent.hooks;

import dev.logcensus.internal.readers.Reload4jReader;
import dev.logcensus.internal.text.TextSize;
import java.nio.charset.Charset;
import org.apache.log4j.Appender;
import org.apache.log4j.Layout;
import org.apache.log4j.WriterAppender;
import org.apache.log4j.spi.LoggingEvent;
import org.jspecify.annotations.Nullable;

/**
 * Measures the bytes that reload4j's layouts produce, and the stack traces that its appenders add.
 */
public final class Reload4jOutputHook extends OutputHook<LoggingEvent> {
  private static final String[] NO_LINES = {};

  public Reload4jOutputHook() {
    super(Reload4jReader.INSTANCE);
  }

  @Override
  @Nullable String nameOf(Object appender) {
    return ((Appender) appender).getName();
  }

  @Override
  Charset charsetOf(Object appender) {
    return charsetNamed(((WriterAppender) appender).getEncoding());
  }

  @Override
  long bytesAfterLayout(LoggingEvent event, Object appender) {
    long bytes = 0;
    for (String line : linesAfterLayout(event, appender)) {
      Charset charset = charsetOf(appender);
      bytes += TextSize.in(charset, line) + TextSize.in(charset, Layout.LINE_SEP);
    }
    return bytes;
  }

  @Override
  String textAfterLayout(LoggingEvent event, Object appender) {
    return String.join(Layout.LINE_SEP, linesAfterLayout(event, appender));
  }

  /** The event keeps the lines of its trace, which the appender is just about to ask for. */
  private static String[] linesAfterLayout(LoggingEvent event, Object appender) {
    return event.getThrowableInformation() != null
            && ((Appender) appender).getLayout().ignoresThrowable()
        ? event.getThrowableStrRep()
        : NO_LINES;
  }
}
