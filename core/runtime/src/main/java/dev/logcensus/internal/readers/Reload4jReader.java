package dev.logcensus.internal.readers;

import dev.logcensus.internal.limit.TraceOmitted;
import dev.logcensus.internal.statement.Level;
import java.util.Map;
import org.apache.log4j.spi.LoggingEvent;
import org.apache.log4j.spi.ThrowableInformation;
import org.jspecify.annotations.Nullable;

/** Reads the events of reload4j, which has no format strings: a message is one object. */
public final class Reload4jReader extends EventReader<LoggingEvent> {
  public static final Reload4jReader INSTANCE = new Reload4jReader();

  private Reload4jReader() {}

  @Override
  public boolean isFromThisThread(LoggingEvent event) {
    return Thread.currentThread().getName().equals(event.getThreadName());
  }

  @Override
  String logger(LoggingEvent event) {
    return String.valueOf(event.getLoggerName());
  }

  @Override
  Level level(LoggingEvent event) {
    return Level.ALL.get(Math.max(0, Math.min(4, event.getLevel().toInt() / 10_000)));
  }

  @Override
  long timeMillis(LoggingEvent event) {
    return event.timeStamp;
  }

  @Override
  public @Nullable Throwable attached(LoggingEvent event) {
    ThrowableInformation information = event.getThrowableInformation();
    return information == null ? null : information.getThrowable();
  }

  /** A copy would lack what a subclass adds. */
  @Override
  public boolean mayReplaceThrown(LoggingEvent event) {
    return event.getClass() == LoggingEvent.class;
  }

  @Override
  LoggingEvent withNote(LoggingEvent event, TraceOmitted note) {
    return new LoggingEvent(
        event.fqnOfCategoryClass,
        event.getLogger(),
        event.timeStamp,
        event.getLevel(),
        event.getMessage(),
        event.getThreadName(),
        new ThrowableInformation(note, event.getLogger()),
        event.getNDC(),
        event.locationInformationExists() ? event.getLocationInformation() : null,
        event.getProperties());
  }

  @Override
  public String format(LoggingEvent event) {
    return event.getMessage() instanceof String text ? text : "";
  }

  @Override
  @Nullable Object @Nullable [] arguments(LoggingEvent event) {
    return event.getMessage() instanceof String ? null : new Object[] {event.getMessage()};
  }

  /** The getter would render the message if no layout has, so only the JDK's own text is read. */
  @Override
  public @Nullable String finishedMessage(LoggingEvent event) {
    Object message = event.getMessage();
    return message instanceof StringBuilder || message instanceof StringBuffer
        ? message.toString()
        : null;
  }

  @Override
  @Nullable String formatMessage(LoggingEvent event) {
    return event.getRenderedMessage();
  }

  @Override
  @Nullable String formatAndKeep(LoggingEvent event) {
    return event.getRenderedMessage();
  }

  @Override
  @SuppressWarnings("unchecked") // its keys are those of the MDC
  Map<String, ?> mdc(LoggingEvent event) {
    return event.getProperties();
  }

  @Override
  public @Nullable String context(LoggingEvent event, String key) {
    Object value = event.getMDC(key);
    return value == null ? null : value.toString();
  }
}
