package dev.logcensus.internal.readers;

import dev.logcensus.internal.capture.Capture;
import dev.logcensus.internal.capture.EventDetails;
import dev.logcensus.internal.statement.Level;
import org.apache.log4j.spi.LoggingEvent;
import org.apache.log4j.spi.ThrowableInformation;
import org.jspecify.annotations.Nullable;

/** Reads the events of reload4j, which has no format strings: a message is one object. */
public final class Reload4jReader implements EventDetails<LoggingEvent> {
  private static final Reload4jReader DETAILS = new Reload4jReader();

  private Reload4jReader() {}

  /** Never throws. */
  public static void record(Capture capture, LoggingEvent event) {
    try {
      String logger = String.valueOf(event.getLoggerName());
      Level level = Level.ALL.get(Math.max(0, Math.min(4, event.getLevel().toInt() / 10_000)));
      String exception = Throwables.name(thrown(event));
      if (!(event.getMessage() instanceof String text)) {
        capture.recordBuilt(logger, level, null, exception, event, DETAILS);
      } else if (!capture.countIfBusy(logger, level, text, exception, event, DETAILS)) {
        BridgedFormats.record(
            capture, logger, level, text, exception, Capture.NO_ARGUMENTS, event, DETAILS);
      }
    } catch (Throwable fault) {
      capture.failed(fault);
    }
  }

  @Override
  public @Nullable String message(LoggingEvent event) {
    // The event keeps the result, for the layouts too.
    return event.getRenderedMessage();
  }

  @Override
  public long traceBytes(LoggingEvent event) {
    return Throwables.traceBytes(thrown(event));
  }

  @Override
  public @Nullable String exceptionMessage(LoggingEvent event, int depth) {
    return Throwables.message(thrown(event), depth);
  }

  @Override
  public @Nullable String context(LoggingEvent event, String key) {
    Object value = event.getMDC(key);
    return value == null ? null : value.toString();
  }

  private static @Nullable Throwable thrown(LoggingEvent event) {
    ThrowableInformation information = event.getThrowableInformation();
    return information == null ? null : information.getThrowable();
  }
}
