package dev.logcensus.internal.readers;

import dev.logcensus.internal.capture.Capture;
import dev.logcensus.internal.capture.EventDetails;
import dev.logcensus.internal.statement.Level;
import dev.logcensus.internal.text.TextSize;
import java.util.ResourceBundle;
import java.util.logging.Formatter;
import java.util.logging.LogRecord;
import java.util.logging.Logger;
import org.jspecify.annotations.Nullable;

/** Reads the records of java.util.logging. */
public class JulReader implements EventDetails<LogRecord> {
  private static final JulReader DETAILS = new JulReader();

  private static final Formatter MESSAGE_ONLY =
      new Formatter() {
        @Override
        public String format(LogRecord event) {
          return formatMessage(event);
        }
      };

  JulReader() {}

  /** Never throws. */
  public static void record(Capture capture, Logger logger, LogRecord event) {
    DETAILS.read(capture, logger, event);
  }

  /** The record's message, or the pattern that its resource bundle has under that key. */
  public static String format(LogRecord event) {
    String message = String.valueOf(event.getMessage());
    ResourceBundle bundle = event.getResourceBundle();
    // A bundle's pattern is as fixed as a constant in code, and interning makes it one.
    return bundle != null
            && bundle.containsKey(message)
            && bundle.getObject(message) instanceof String pattern
        ? pattern.intern()
        : message;
  }

  final void read(Capture capture, Logger logger, LogRecord event) {
    try {
      String named = event.getLoggerName() != null ? event.getLoggerName() : logger.getName();
      String name = named == null ? "" : named;
      Level level = level(event.getLevel().intValue());
      String exception = Throwables.name(event.getThrown());
      String format = format(event);
      if (capture.countIfBusy(name, level, format, exception, event, this)) {
        return;
      }
      Object[] arguments = arguments(event);
      if (arguments == null || arguments.length == 0) {
        BridgedFormats.record(
            capture, name, level, format, exception, Capture.NO_ARGUMENTS, event, this);
      } else if (MessageSize.isLonePlaceholder(format)) {
        String text = arguments[0] instanceof String string ? string : null;
        capture.recordBuilt(name, level, text, exception, event, this);
      } else {
        long argumentChars = MessageSize.argumentChars(arguments);
        capture.record(name, level, format, exception, argumentChars, event, this);
      }
    } catch (Throwable fault) {
      capture.failed(fault);
    }
  }

  /** Those that have yet to be put into the message. */
  Object @Nullable [] arguments(LogRecord event) {
    return event.getParameters();
  }

  @Override
  public @Nullable String message(LogRecord event) {
    return MESSAGE_ONLY.format(event);
  }

  @Override
  public long messageBytes(LogRecord event) {
    Object[] arguments = arguments(event);
    String format = format(event);
    if (arguments == null) {
      return TextSize.utf8(format);
    }
    for (Object argument : arguments) {
      if (!isPlain(argument)) {
        return FormattedSizes.last(
            format, TextSize.utf8(format) + MessageSize.argumentChars(arguments));
      }
    }
    return EventDetails.super.messageBytes(event);
  }

  @Override
  public long traceBytes(LogRecord event) {
    return Throwables.traceBytes(event.getThrown());
  }

  @Override
  public @Nullable String exceptionMessage(LogRecord event, int depth) {
    return Throwables.message(event.getThrown(), depth);
  }

  @Override
  public @Nullable String context(LogRecord event, String key) {
    return null;
  }

  /** Whether it becomes text with none of the application's code. */
  private static boolean isPlain(@Nullable Object argument) {
    return argument == null
        || argument instanceof String
        || argument instanceof Boolean
        || (argument instanceof Number && argument.getClass().getClassLoader() == null);
  }

  /** SEVERE is 1000, WARNING 900, CONFIG 700 and FINE 500. */
  private static Level level(int number) {
    return number >= 900
        ? number >= 1000 ? Level.ERROR : Level.WARN
        : number >= 700 ? Level.INFO : number >= 500 ? Level.DEBUG : Level.TRACE;
  }
}
