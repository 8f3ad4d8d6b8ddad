package dev.logcensus.internal.readers;

import dev.logcensus.internal.capture.Capture;
import dev.logcensus.internal.limit.TraceOmitted;
import dev.logcensus.internal.statement.Level;
import dev.logcensus.internal.threads.Preload;
import java.util.Map;
import org.apache.logging.log4j.core.LogEvent;
import org.apache.logging.log4j.core.impl.Log4jLogEvent;
import org.apache.logging.log4j.core.impl.MutableLogEvent;
import org.apache.logging.log4j.message.FormattedMessage;
import org.apache.logging.log4j.message.Message;
import org.apache.logging.log4j.message.MessageFormatMessage;
import org.apache.logging.log4j.message.ObjectMessage;
import org.apache.logging.log4j.message.ParameterConsumer;
import org.apache.logging.log4j.message.ParameterVisitable;
import org.apache.logging.log4j.message.ParameterizedMessage;
import org.apache.logging.log4j.message.ReusableMessage;
import org.apache.logging.log4j.message.SimpleMessage;
import org.apache.logging.log4j.message.StringFormattedMessage;
import org.apache.logging.log4j.util.SortedArrayStringMap;
import org.apache.logging.log4j.util.StringBuilderFormattable;
import org.jspecify.annotations.Nullable;

/**
 * Reads the events of Log4j 2.17 to 2.26. Log4j recycles its events, so nothing is kept past the
 * call.
 */
public final class Log4jReader extends EventReader<LogEvent> {
  public static final Log4jReader INSTANCE = new Log4jReader();

  private static final ParameterConsumer<ArgumentBytes> ADD_BYTES =
      (argument, index, sum) -> sum.add(argument);

  private static final class ArgumentBytes {
    long bytes;
    boolean needsFormatting;

    void add(@Nullable Object argument) {
      long added = Arguments.addedBy(argument);
      needsFormatting |= added == Arguments.NEEDS_FORMATTING;
      bytes += added;
    }
  }

  private Log4jReader() {}

  /** See {@link Preload}. */
  public static void preload() {
    Preload.classes(
        Log4jMessages.class, Log4jCalls.class, Log4jOutputs.class, SpringMessages.class);
  }

  @Override
  public boolean isFromThisThread(LogEvent event) {
    return event.getThreadId() == Thread.currentThread().getId();
  }

  @Override
  String logger(LogEvent event) {
    String name = event.getLoggerName();
    return name == null ? "" : name;
  }

  @Override
  Level level(LogEvent event) {
    return Log4jCalls.levelOf(event.getLevel());
  }

  @Override
  long timeMillis(LogEvent event) {
    return event.getTimeMillis();
  }

  @Override
  public @Nullable Throwable attached(LogEvent event) {
    return event.getThrown();
  }

  /** Log4j's own ways to copy an event would first resolve the trace that is to be left out. */
  @Override
  LogEvent withNote(LogEvent event, TraceOmitted note) {
    if (event instanceof MutableLogEvent recycled) {
      recycled.setThrown(note);
      return event;
    }
    Message message = event.getMessage();
    return Log4jLogEvent.newBuilder()
        .setLoggerName(event.getLoggerName())
        .setLoggerFqcn(event.getLoggerFqcn())
        .setLevel(event.getLevel())
        .setMarker(event.getMarker())
        .setMessage(message instanceof ReusableMessage recycled ? recycled.memento() : message)
        .setThrown(note)
        .setContextData(new SortedArrayStringMap(event.getContextData()))
        .setContextStack(event.getContextStack())
        .setThreadId(event.getThreadId())
        .setThreadName(event.getThreadName())
        .setThreadPriority(event.getThreadPriority())
        .setSource(event.getSource())
        .setIncludeLocation(event.isIncludeLocation())
        .setEndOfBatch(event.isEndOfBatch())
        .setInstant(event.getInstant())
        .setNanoTime(event.getNanoTime())
        .build();
  }

  @Override
  public String format(LogEvent event) {
    return Log4jMessages.format(event.getMessage());
  }

  @Override
  @Nullable Object @Nullable [] arguments(LogEvent event) {
    return Log4jMessages.arguments(event.getMessage());
  }

  @Override
  public boolean hasArguments(LogEvent event) {
    return Log4jMessages.hasArguments(event.getMessage());
  }

  @Override
  public CharSequence filledIn(LogEvent event, String format) {
    return Log4jMessages.filledIn(event.getMessage(), format);
  }

  @Override
  void formatIfLazy(LogEvent event) {
    Log4jMessages.formatIfLazy(event.getMessage());
  }

  /** Whether the event's call has just been put to its limit, as {@link Log4jCalls} does it. */
  public boolean hasPassed(Capture capture, LogEvent event) {
    return capture.hasPassed(logger(event), level(event), format(event));
  }

  /** A recycled message would copy its arguments for {@link #arguments}, so they are visited. */
  @Override
  long argumentBytes(LogEvent event) {
    Message message = event.getMessage();
    if (message instanceof ParameterVisitable visitable) {
      ArgumentBytes sum = new ArgumentBytes();
      visitable.forEachParameter(ADD_BYTES, sum);
      return sum.needsFormatting ? Arguments.NEEDS_FORMATTING : sum.bytes;
    }
    if (message instanceof ParameterizedMessage) {
      return super.argumentBytes(event);
    }
    boolean isText = message instanceof SimpleMessage || message instanceof ObjectMessage;
    return isText ? 0 : Arguments.NEEDS_FORMATTING;
  }

  @Override
  public @Nullable String finishedMessage(LogEvent event) {
    Message message = event.getMessage();
    return Log4jMessages.isFinished(message) ? message.getFormattedMessage() : null;
  }

  @Override
  @Nullable String formatMessage(LogEvent event) {
    Message message = event.getMessage();
    if (message instanceof StringBuilderFormattable formattable) {
      // Unlike the getter, this does not keep the result for an appender that is added later.
      StringBuilder text = new StringBuilder();
      formattable.formatTo(text);
      return text.toString();
    }
    return message == null ? null : message.getFormattedMessage();
  }

  @Override
  @Nullable String formatAndKeep(LogEvent event) {
    Message message = event.getMessage();
    // Other kinds of message would run the application's code again.
    boolean keeps =
        message instanceof ParameterizedMessage
            || message instanceof ObjectMessage
            || message instanceof StringFormattedMessage
            || message instanceof MessageFormatMessage
            || message instanceof FormattedMessage;
    return keeps ? message.getFormattedMessage() : null;
  }

  @Override
  String thread(LogEvent event) {
    return String.valueOf(event.getThreadName());
  }

  @Override
  Map<String, ?> mdc(LogEvent event) {
    return event.getContextData().isEmpty() ? Map.of() : event.getContextData().toMap();
  }

  @Override
  public @Nullable String context(LogEvent event, String key) {
    Object value = event.getContextData().getValue(key);
    return value == null ? Log4jMessages.value(event.getMessage(), key) : value.toString();
  }
}
