package dev.logcensus.internal.readers;

import dev.logcensus.internal.capture.Capture;
import java.util.logging.LogRecord;
import java.util.logging.Logger;
import org.jboss.logmanager.ExtLogRecord;
import org.jspecify.annotations.Nullable;

/** Reads the records of JBoss LogManager, which adds printf formats and an MDC to the JDK's. */
public final class JbossReader extends JulReader {
  private static final JbossReader DETAILS = new JbossReader();

  private JbossReader() {}

  /** Never throws. */
  public static void recordExtended(Capture capture, Logger logger, ExtLogRecord event) {
    DETAILS.read(capture, logger, event);
  }

  @Override
  Object @Nullable [] arguments(LogRecord event) {
    boolean finished =
        ((ExtLogRecord) event).getFormatStyle() == ExtLogRecord.FormatStyle.NO_FORMAT;
    return finished ? null : event.getParameters();
  }

  @Override
  @SuppressWarnings("deprecation") // its successor is missing from version 2
  public @Nullable String message(LogRecord event) {
    return ((ExtLogRecord) event).getFormattedMessage();
  }

  @Override
  public @Nullable String context(LogRecord event, String key) {
    return ((ExtLogRecord) event).getMdc(key);
  }
}
