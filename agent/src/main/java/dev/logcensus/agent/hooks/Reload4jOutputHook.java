package dev.logcensus.agent.hooks;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.logcensus.internal.readers.Outlet;
import dev.logcensus.internal.readers.Reload4jReader;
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

  public Reload4jOutputHook() {
    super(Reload4jReader.INSTANCE);
  }

  @Override
  @Nullable String nameOf(Object caller) {
    Appender appender = enclosing(caller, Appender.class);
    return appender == null ? null : Outlet.nameOf(appender, appender.getName());
  }

  @Override
  Charset charsetOf(Object caller) {
    return caller instanceof WriterAppender writer ? charsetNamed(writer.getEncoding()) : UTF_8;
  }

  /** The event keeps the lines of its trace, which the appender is just about to ask for. */
  @Override
  Object whole(LoggingEvent event, Object caller, Object made) {
    return event.getThrowableInformation() != null
            && caller instanceof WriterAppender writer
            && writer.getLayout().ignoresThrowable()
        ? made + String.join(Layout.LINE_SEP, event.getThrowableStrRep()) + Layout.LINE_SEP
        : made;
  }

  @Override
  boolean isEvent(Object written) {
    return written instanceof LoggingEvent;
  }
}
