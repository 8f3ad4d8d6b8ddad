package dev.logcensus.internal.readers;

import ch.qos.logback.classic.Logger;
import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.classic.spi.IThrowableProxy;
import ch.qos.logback.classic.spi.LoggingEvent;
import ch.qos.logback.classic.spi.ThrowableProxy;
import dev.logcensus.internal.limit.TraceOmitted;
import dev.logcensus.internal.statement.Level;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.slf4j.MDC;
import org.slf4j.Marker;
import org.slf4j.event.KeyValuePair;
import org.slf4j.helpers.MessageFormatter;

/** Reads the events of Logback 1.2 to 1.6. */
public final class LogbackReader extends EventReader<ILoggingEvent> {
  /** For an event that all the application's appenders have had. */
  public static final LogbackReader AFTER_APPENDERS = new LogbackReader(true, true);

  /** For an event that one of them may have yet to see. */
  public static final LogbackReader AMONG_APPENDERS = new LogbackReader(false, true);

  /** For an event that only describes a call, and that no appender will get. */
  public static final LogbackReader OF_CALLS = new LogbackReader(false, false);

  /** Indexed by Logback's level number, 5,000 to 40,000, divided by 8,192. */
  private static final Level[] LEVELS = Level.values();

  private static final boolean HAS_KEY_VALUES =
      Arrays.stream(ILoggingEvent.class.getMethods())
          .anyMatch(method -> method.getName().equals("getKeyValuePairs"));

  /** The getter would format the message if no layout has, so the field is read instead. */
  private static final @Nullable VarHandle FORMATTED_MESSAGE =
      field("formattedMessage", String.class);

  /** The setter refuses a second exception, and no copy of an event could keep its caller. */
  private static final @Nullable VarHandle THROWN = field("throwableProxy", ThrowableProxy.class);

  /** Describes a note by the class of its exception, for the layouts and filters that ask. */
  private static final class NoteProxy extends ThrowableProxy {
    private final String className;

    NoteProxy(TraceOmitted note, String className) {
      super(note);
      this.className = className;
    }

    @Override
    public String getClassName() {
      return className;
    }

    @Override
    public String getMessage() {
      return super.getMessage().substring(className.length() + ": ".length());
    }
  }

  private final boolean isLast;
  private final boolean isWritten;

  private LogbackReader(boolean isLast, boolean isWritten) {
    this.isLast = isLast;
    this.isWritten = isWritten;
  }

  /** False in a module that is closed to us. */
  public static boolean canOmitTraces() {
    return THROWN != null;
  }

  /**
   * Returns a writer of lines that go where the event would. It keeps nothing else of the event.
   */
  @SuppressWarnings("deprecation") // the successor of getMarker is missing from version 1.2
  public static Consumer<String> noticesFor(Logger any, ILoggingEvent event) {
    Logger logger = any.getLoggerContext().getLogger(event.getLoggerName());
    return noticesTo(logger, event.getMarker(), event.getLevel());
  }

  /** The same for a call that has no event yet. */
  public static Consumer<String> noticesTo(
      Logger logger, @Nullable Marker marker, ch.qos.logback.classic.Level level) {
    int number = ch.qos.logback.classic.Level.toLocationAwareLoggerInteger(level);
    return line -> logger.log(marker, Logger.FQCN, number, line, null, null);
  }

  @Override
  public boolean isFromThisThread(ILoggingEvent event) {
    Thread thread = Thread.currentThread();
    String name = thread.getName();
    // Logback makes up a name for a virtual thread, and its own workers are never virtual.
    return name.isEmpty() || name.equals(event.getThreadName());
  }

  @Override
  String logger(ILoggingEvent event) {
    return String.valueOf(event.getLoggerName());
  }

  @Override
  Level level(ILoggingEvent event) {
    return level(event.getLevel().levelInt);
  }

  private static Level level(int number) {
    return LEVELS[Math.min(4, number >>> 13)];
  }

  @Override
  long timeMillis(ILoggingEvent event) {
    return event.getTimeStamp();
  }

  @Override
  public @Nullable Throwable attached(ILoggingEvent event) {
    return event.getThrowableProxy() instanceof ThrowableProxy proxy ? proxy.getThrowable() : null;
  }

  @Override
  public @Nullable String exception(ILoggingEvent event) {
    IThrowableProxy thrown = event.getThrowableProxy();
    return thrown == null
        ? null
        : isTraceOmitted(event) ? super.exception(event) : thrown.getClassName();
  }

  @Override
  public boolean mayReplaceThrown(ILoggingEvent event) {
    return isWritten && THROWN != null && event instanceof LoggingEvent;
  }

  @Override
  ILoggingEvent withNote(ILoggingEvent event, TraceOmitted note) {
    ThrowableProxy proxy =
        new NoteProxy(note, Objects.requireNonNull(thrown(event)).getClass().getName());
    Objects.requireNonNull(THROWN).set((LoggingEvent) event, proxy);
    return event;
  }

  @Override
  public String format(ILoggingEvent event) {
    String message = event.getMessage();
    return message != null ? message : hasPairs(event) ? "" : "null";
  }

  @Override
  public CharSequence filledIn(ILoggingEvent event, String format) {
    if (!format.isEmpty() || !hasPairs(event)) {
      return super.filledIn(event, format);
    }
    StringBuilder text = Arguments.emptyBuilder();
    List<KeyValuePair> pairs = event.getKeyValuePairs();
    for (int i = 0; i < pairs.size(); i++) {
      Arguments.appendPair(pairs.get(i).key, pairs.get(i).value, text);
    }
    return Arguments.abridgeIfLarge(text);
  }

  private static boolean hasPairs(ILoggingEvent event) {
    return HAS_KEY_VALUES && event.getKeyValuePairs() != null;
  }

  @Override
  @Nullable Object @Nullable [] arguments(ILoggingEvent event) {
    return event.getArgumentArray();
  }

  @Override
  public @Nullable String finishedMessage(ILoggingEvent event) {
    return FORMATTED_MESSAGE != null && event instanceof LoggingEvent own
        ? (String) FORMATTED_MESSAGE.get(own)
        : null;
  }

  @Override
  @Nullable String formatMessage(ILoggingEvent event) {
    // Not the event's own getter, which would keep the result for an appender that is added later.
    return MessageFormatter.arrayFormat(event.getMessage(), event.getArgumentArray(), null)
        .getMessage();
  }

  @Override
  @Nullable String formatAndKeep(ILoggingEvent event) {
    return event.getFormattedMessage();
  }

  @Override
  String thread(ILoggingEvent event) {
    return event.getThreadName();
  }

  @Override
  Map<String, ?> mdc(ILoggingEvent event) {
    return mayFreezeMdc(event)
        ? event.getMDCPropertyMap()
        : Objects.requireNonNullElse(MDC.getCopyOfContextMap(), Map.of());
  }

  @Override
  Map<String, ?> pairs(ILoggingEvent event) {
    List<KeyValuePair> pairs = HAS_KEY_VALUES ? event.getKeyValuePairs() : null;
    if (pairs == null) {
      return Map.of();
    }
    Map<String, Object> byKey = new HashMap<>();
    for (KeyValuePair pair : pairs) {
      byKey.put(pair.key, pair.value);
    }
    return byKey;
  }

  @Override
  public @Nullable String exceptionMessage(ILoggingEvent event, int depth) {
    if (isTraceOmitted(event)) {
      return super.exceptionMessage(event, depth);
    }
    IThrowableProxy cause = event.getThrowableProxy();
    for (int i = 0; i < depth && cause != null; i++) {
      cause = cause.getCause();
    }
    return cause == null ? null : cause.getMessage();
  }

  @Override
  public @Nullable String context(ILoggingEvent event, String key) {
    String value = HAS_KEY_VALUES ? keyValue(event, key) : null;
    if (value != null) {
      return value;
    }
    return mayFreezeMdc(event) ? event.getMDCPropertyMap().get(key) : MDC.get(key);
  }

  /** An event freezes the MDC when first asked for it, and would miss what a later filter adds. */
  private boolean mayFreezeMdc(ILoggingEvent event) {
    return isLast || !isFromThisThread(event);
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

  private static @Nullable VarHandle field(String name, Class<?> type) {
    try {
      return MethodHandles.privateLookupIn(LoggingEvent.class, MethodHandles.lookup())
          .findVarHandle(LoggingEvent.class, name, type);
    } catch (ReflectiveOperationException | SecurityException closedModule) {
      return null;
    }
  }
}
