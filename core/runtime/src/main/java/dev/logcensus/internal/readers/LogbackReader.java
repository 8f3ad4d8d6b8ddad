package dev.logcensus.internal.readers;

import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.classic.spi.IThrowableProxy;
import ch.qos.logback.classic.spi.StackTraceElementProxy;
import ch.qos.logback.classic.spi.ThrowableProxy;
import dev.logcensus.internal.capture.Capture;
import dev.logcensus.internal.capture.EventDetails;
import dev.logcensus.internal.statement.Level;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.slf4j.event.KeyValuePair;

/** Reads the events of Logback 1.2 to 1.6. */
public final class LogbackReader implements EventDetails<ILoggingEvent> {
  private static final LogbackReader DETAILS = new LogbackReader();

  /** By Logback's level number, 5,000 to 40,000, divided by 8,192. */
  private static final Level[] LEVELS = Level.values();

  private static final boolean HAS_KEY_VALUES =
      Arrays.stream(ILoggingEvent.class.getMethods())
          .anyMatch(method -> method.getName().equals("getKeyValuePairs"));

  private static final TraceStyle PLAIN =
      new TraceStyle("common frames omitted", frame -> 0, false);
  private static final TraceStyle WITH_JARS =
      PLAIN.adding(new FrameJars(ILoggingEvent.class, "na"));

  private LogbackReader() {}

  /** Never throws. */
  public static void record(Capture capture, ILoggingEvent event) {
    try {
      String logger = String.valueOf(event.getLoggerName());
      Level level = LEVELS[Math.min(4, event.getLevel().levelInt >>> 13)];
      IThrowableProxy thrown = event.getThrowableProxy();
      String exception = thrown == null ? null : thrown.getClassName();
      String format = String.valueOf(event.getMessage());
      if (!capture.countIfBusy(logger, level, format, exception, event, DETAILS)) {
        recordWithArguments(capture, logger, level, format, exception, event);
      }
    } catch (Throwable fault) {
      capture.failed(fault);
    }
  }

  private static void recordWithArguments(
      Capture capture,
      String logger,
      Level level,
      String format,
      @Nullable String exception,
      ILoggingEvent event) {
    Object[] arguments = event.getArgumentArray();
    if ("{}".equals(format)) {
      String text =
          arguments != null && arguments.length > 0 && arguments[0] instanceof String string
              ? string
              : null;
      capture.recordBuilt(logger, level, text, exception, event, DETAILS);
    } else {
      long argumentChars = MessageSize.argumentChars(arguments);
      BridgedFormats.record(
          capture, logger, level, format, exception, argumentChars, event, DETAILS);
    }
  }

  @Override
  public @Nullable String message(ILoggingEvent event) {
    // The event keeps the result, so arguments are turned into text once, for us and the layouts.
    return event.getFormattedMessage();
  }

  @Override
  public long messageBytes(ILoggingEvent event) {
    long bytes =
        MessageSize.withBraces(String.valueOf(event.getMessage()), event.getArgumentArray());
    return bytes == MessageSize.NEEDS_FORMATTING ? EventDetails.super.messageBytes(event) : bytes;
  }

  @Override
  public long traceBytes(ILoggingEvent event) {
    IThrowableProxy proxy = event.getThrowableProxy();
    StackTraceElementProxy[] frames = proxy == null ? null : proxy.getStackTraceElementProxyArray();
    // Only with packagingData, which Spring Boot's default configuration turns on.
    boolean namesJars =
        frames != null && frames.length > 0 && frames[0].getClassPackagingData() != null;
    return Throwables.traceBytes(thrown(event), namesJars ? WITH_JARS : PLAIN);
  }

  @Override
  public @Nullable String exceptionMessage(ILoggingEvent event, int depth) {
    IThrowableProxy cause = event.getThrowableProxy();
    for (int i = 0; i < depth && cause != null; i++) {
      cause = cause.getCause();
    }
    return cause == null ? null : cause.getMessage();
  }

  @Override
  public @Nullable String context(ILoggingEvent event, String key) {
    String value = HAS_KEY_VALUES ? keyValue(event, key) : null;
    return value != null ? value : event.getMDCPropertyMap().get(key);
  }

  private static @Nullable String keyValue(ILoggingEvent event, String key) {
    List<KeyValuePair> pairs = event.getKeyValuePairs();
    for (int i = 0; pairs != null && i < pairs.size(); i++) {
      KeyValuePair pair = pairs.get(i);
      if (key.equals(pair.key) && pair.value != null) {
        return pair.value.toString();
      }
    }
    return null;
  }

  private static @Nullable Throwable thrown(ILoggingEvent event) {
    return event.getThrowableProxy() instanceof ThrowableProxy proxy ? proxy.getThrowable() : null;
  }
}
