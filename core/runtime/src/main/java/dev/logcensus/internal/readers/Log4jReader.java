package dev.logcensus.internal.readers;

import dev.logcensus.internal.capture.Capture;
import dev.logcensus.internal.capture.EventDetails;
import dev.logcensus.internal.statement.Level;
import dev.logcensus.internal.text.TextSize;
import java.util.concurrent.atomic.AtomicReference;
import org.apache.logging.log4j.core.LogEvent;
import org.apache.logging.log4j.message.MapMessage;
import org.apache.logging.log4j.message.Message;
import org.apache.logging.log4j.message.ParameterConsumer;
import org.apache.logging.log4j.message.ParameterVisitable;
import org.apache.logging.log4j.message.ReusableMessage;
import org.apache.logging.log4j.message.SimpleMessage;
import org.jspecify.annotations.Nullable;

/** Reads the events of Log4j 2.17 to 2.26, which recycles them: nothing is kept past the call. */
public final class Log4jReader implements EventDetails<LogEvent> {
  private static final Log4jReader DETAILS = new Log4jReader();
  private static final int SCRATCH_CHARS = 2048;

  /** Lets a recycled event be sized with no allocation. Whoever finds it taken makes another. */
  private static final AtomicReference<@Nullable StringBuilder> SCRATCH = new AtomicReference<>();

  private static final ParameterConsumer<Sum> ADD_CHARS =
      (argument, index, sum) -> sum.chars += MessageSize.argumentChars(argument);

  private static final class Sum {
    long chars;
  }

  private Log4jReader() {}

  /** Never throws. */
  public static void record(Capture capture, LogEvent event) {
    try {
      String logger = event.getLoggerName() == null ? "" : event.getLoggerName();
      Level level = level(event.getLevel().intLevel());
      String exception = Throwables.name(event.getThrown());
      Message message = event.getMessage();
      String format = Log4jFormats.of(message);
      if (format == null || format.isEmpty() || MessageSize.isLonePlaceholder(format)) {
        capture.recordBuilt(logger, level, null, exception, event, DETAILS);
      } else if (!capture.countIfBusy(logger, level, format, exception, event, DETAILS)) {
        BridgedFormats.record(
            capture, logger, level, format, exception, argumentChars(message), event, DETAILS);
      }
    } catch (Throwable fault) {
      capture.failed(fault);
    }
  }

  @Override
  public @Nullable String message(LogEvent event) {
    Message message = event.getMessage();
    return message == null ? null : message.getFormattedMessage();
  }

  @Override
  public long messageBytes(LogEvent event) {
    if (!(event.getMessage() instanceof ReusableMessage recycled)) {
      return EventDetails.super.messageBytes(event);
    }
    StringBuilder text = SCRATCH.getAndSet(null);
    text = text == null ? new StringBuilder() : text;
    recycled.formatTo(text);
    long bytes = TextSize.utf8(text);
    int length = text.length();
    if (length <= SCRATCH_CHARS) {
      // Growing it again writes zeros over the arguments' values.
      text.setLength(0);
      text.setLength(length);
      text.setLength(0);
      SCRATCH.setRelease(text);
    }
    return bytes;
  }

  @Override
  public long traceBytes(LogEvent event) {
    return Log4jTraces.bytes(event.getThrown());
  }

  @Override
  public @Nullable String exceptionMessage(LogEvent event, int depth) {
    return Throwables.message(event.getThrown(), depth);
  }

  @Override
  public @Nullable String context(LogEvent event, String key) {
    Object value = event.getContextData().getValue(key);
    if (value == null && event.getMessage() instanceof MapMessage<?, ?> pairs) {
      value = pairs.getIndexedReadOnlyStringMap().getValue(key);
    }
    return value == null ? null : value.toString();
  }

  /** Rounds towards the severe, as Log4j does: 350 is WARN. */
  private static Level level(int number) {
    return number < 400
        ? number < 300 ? Level.ERROR : Level.WARN
        : number < 500 ? Level.INFO : number < 600 ? Level.DEBUG : Level.TRACE;
  }

  private static long argumentChars(Message message) {
    if (message instanceof ReusableMessage recycled
        && message instanceof ParameterVisitable visitable) {
      if (recycled.getParameterCount() == 0) {
        return Capture.NO_ARGUMENTS;
      }
      Sum sum = new Sum();
      visitable.forEachParameter(ADD_CHARS, sum);
      return sum.chars;
    }
    return message instanceof SimpleMessage
        ? Capture.NO_ARGUMENTS
        : Math.max(0, MessageSize.argumentChars(message.getParameters()));
  }
}
