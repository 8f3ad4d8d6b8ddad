package dev.logcensus.internal.readers;

import java.util.Map;
import java.util.logging.LogRecord;
import org.jboss.logmanager.ExtLogRecord;
import org.jspecify.annotations.Nullable;

/** Reads the records of JBoss LogManager, which adds printf formats and an MDC to the JDK's. */
public final class JbossReader extends JulReader {
  public static final JbossReader EXTENDED = new JbossReader();

  private JbossReader() {
    super("");
  }

  @Override
  @Nullable Object @Nullable [] arguments(LogRecord event) {
    boolean finished =
        ((ExtLogRecord) event).getFormatStyle() == ExtLogRecord.FormatStyle.NO_FORMAT;
    return finished ? null : event.getParameters();
  }

  @Override
  @SuppressWarnings("deprecation") // its successor is missing from version 2
  @Nullable String formatMessage(LogRecord event) {
    return ((ExtLogRecord) event).getFormattedMessage();
  }

  @Override
  Map<String, ?> mdc(LogRecord event) {
    return ((ExtLogRecord) event).getMdcCopy();
  }

  @Override
  public @Nullable String context(LogRecord event, String key) {
    return ((ExtLogRecord) event).getMdc(key);
  }
}
