package dev.logcensus.internal.readers;

import dev.logcensus.internal.capture.Capture;
import dev.logcensus.internal.statement.Level;
import dev.logcensus.internal.threads.Preload;
import org.apache.logging.log4j.core.LogEvent;
import org.apache.logging.log4j.core.impl.MementoMessage;
import org.apache.logging.log4j.message.Message;
import org.apache.logging.log4j.message.ObjectMessage;
import org.apache.logging.log4j.message.ParameterConsumer;
import org.apache.logging.log4j.message.ParameterVisitable;
import org.apache.logging.log4j.message.ParameterizedMessage;
import org.apache.logging.log4j.message.SimpleMessage;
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
    Preload.classes(Log4jMessages.class, Log4jOutputs.class, SpringMessages.class);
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

  /**
   * Rounds towards the severe, as Log4j does: 350 is WARN. Level OFF, number 0, is what {@code
   * always()} and the {@code EventLogger} use to pass every threshold, and marks no error.
   */
  @Override
  Level level(LogEvent event) {
    return level(event.getLevel().intLevel());
  }

  static Level level(int number) {
    if (number >= 400 || number == 0) {
      return number < 500 ? Level.INFO : number < 600 ? Level.DEBUG : Level.TRACE;
    }
    return number < 300 ? Level.ERROR : Level.WARN;
  }

  @Override
  long timeMillis(LogEvent event) {
    return event.getTimeMillis();
  }

  /** Leaves out the event's identity, which a rewriting appender changes and recycling does not. */
  @Override
  long fingerprint(LogEvent event) {
    return key(event) + event.getInstant().getNanoOfMillisecond() + (event.getThreadId() << 20);
  }

  @Override
  public @Nullable Throwable thrown(LogEvent event) {
    return event.getThrown();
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
    // A recycled event is its own message, and was formatted as it was filled in.
    return message instanceof LogEvent || message instanceof MementoMessage
        ? message.getFormattedMessage()
        : null;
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
  public @Nullable String context(LogEvent event, String key) {
    Object value = event.getContextData().getValue(key);
    return value == null ? Log4jMessages.value(event.getMessage(), key) : value.toString();
  }
}
