package dev.logcensus.internal.readers;

import dev.logcensus.internal.limit.TraceOmitted;
import dev.logcensus.internal.statement.Level;
import java.util.Objects;
import java.util.ResourceBundle;
import java.util.logging.LogRecord;
import java.util.logging.Logger;
import java.util.logging.SimpleFormatter;
import org.jspecify.annotations.Nullable;

/** Reads the records of java.util.logging. */
public class JulReader extends EventReader<LogRecord> {
  public static final JulReader INSTANCE = new JulReader("");

  private final String unnamedLogger;

  JulReader(String unnamedLogger) {
    this.unnamedLogger = unnamedLogger;
  }

  /**
   * Returns a reader for records that name no logger, as one does that the application made itself.
   */
  public static JulReader of(Logger logger) {
    return new JulReader(Objects.toString(logger.getName(), ""));
  }

  /** Returns the record's message, or the pattern that its resource bundle has under that key. */
  @Override
  public String format(LogRecord event) {
    String message = String.valueOf(event.getMessage());
    ResourceBundle bundle = event.getResourceBundle();
    // A bundle's pattern is as fixed as a constant in code, and interning makes it one.
    return bundle != null
            && bundle.containsKey(message)
            && bundle.getObject(message) instanceof String pattern
        ? pattern.intern()
        : message;
  }

  @Override
  @SuppressWarnings("deprecation") // Java 11 has no getLongThreadID
  public boolean isFromThisThread(LogRecord event) {
    long id = Thread.currentThread().getId();
    // Virtual threads can outgrow an int, and the record then has some negative number.
    return id <= Integer.MAX_VALUE ? event.getThreadID() == id : event.getThreadID() < 0;
  }

  @Override
  String logger(LogRecord event) {
    String name = event.getLoggerName();
    return name == null ? unnamedLogger : name;
  }

  /** SEVERE is 1000, WARNING 900, CONFIG 700 and FINE 500. */
  @Override
  Level level(LogRecord event) {
    int number = event.getLevel().intValue();
    return number >= 900
        ? number >= 1000 ? Level.ERROR : Level.WARN
        : number >= 700 ? Level.INFO : number >= 500 ? Level.DEBUG : Level.TRACE;
  }

  @Override
  boolean hasNamedAppenders() {
    return false;
  }

  @Override
  long timeMillis(LogRecord event) {
    return event.getMillis();
  }

  @Override
  public @Nullable Throwable attached(LogRecord event) {
    return event.getThrown();
  }

  @Override
  LogRecord withNote(LogRecord event, TraceOmitted note) {
    event.setThrown(note);
    return event;
  }

  @Override
  @Nullable Object @Nullable [] arguments(LogRecord event) {
    return event.getParameters();
  }

  @Override
  public boolean isFromBundle(LogRecord event) {
    ResourceBundle bundle = event.getResourceBundle();
    return bundle != null && bundle.containsKey(String.valueOf(event.getMessage()));
  }

  @Override
  @Nullable String formatMessage(LogRecord event) {
    return new SimpleFormatter().formatMessage(event);
  }

  /** Returns the number of the JDK's most severe level that counts as this one. */
  public static int numberOf(Level level) {
    return switch (level) {
      case ERROR -> 1000;
      case WARN -> 900;
      case INFO -> 800;
      case DEBUG -> 500;
      case TRACE -> 400;
    };
  }
}
