package dev.logcensus.internal.readers;

import dev.logcensus.internal.code.Placeholders;
import dev.logcensus.internal.limit.Limiter;
import dev.logcensus.internal.limit.Verdict;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import org.apache.logging.log4j.Level;
import org.apache.logging.log4j.Marker;
import org.apache.logging.log4j.ThreadContext;
import org.apache.logging.log4j.core.LogEvent;
import org.apache.logging.log4j.core.Logger;
import org.apache.logging.log4j.core.LoggerContext;
import org.apache.logging.log4j.core.config.Configuration;
import org.apache.logging.log4j.core.config.LoggerConfig;
import org.apache.logging.log4j.message.Message;
import org.apache.logging.log4j.message.ObjectMessage;
import org.apache.logging.log4j.message.ParameterizedMessage;
import org.apache.logging.log4j.message.ReusableObjectMessage;
import org.apache.logging.log4j.message.ReusableParameterizedMessage;
import org.apache.logging.log4j.message.ReusableSimpleMessage;
import org.apache.logging.log4j.message.SimpleMessage;
import org.apache.logging.log4j.util.Supplier;
import org.jspecify.annotations.Nullable;

/** Checks Log4j 2's calls against rate limits before their events are made. Nothing here throws. */
public final class Log4jGate {
  /** Stands for the arguments of a format string with words, whose values do not matter. */
  @SuppressWarnings("MutablePublicArray")
  public static final Object[] SOME_ARGUMENTS = {""};

  private static final CallReader CALLS = new CallReader(ThreadContext::get);
  private static final String BOUNDARY = Logger.class.getName();
  private static final Map<LoggerContext, Configuration> STOPPING = new ConcurrentHashMap<>();

  private Log4jGate() {}

  /**
   * Checks a call whose message has yet to be made. See {@link Limiter#suppressesFlood}.
   *
   * @param last the call's last argument, which may be its exception or an array of arguments
   */
  @SuppressWarnings({"deprecation", "ReferenceEquality"}) // some versions deprecate Supplier
  public static boolean suppressesFlood(
      Limiter limiter, Logger logger, Level level, String format, @Nullable Object last) {
    try {
      // What a lambda returns may be an exception too, and none has run yet.
      if (last instanceof Supplier<?>[]) {
        return false;
      }
      Object mayBeThrown =
          last instanceof Object[] arguments && arguments.length > 0
              ? arguments[arguments.length - 1]
              : last;
      // A method for a message without arguments ends in the message, or in its exception or null.
      boolean hasArguments = last != null && last != format && !(last instanceof Throwable);
      return limiter.suppressesFlood(
          logger.getName(),
          Log4jReader.level(level.intLevel()),
          format,
          mayBeThrown instanceof Throwable thrown ? thrown : null,
          hasArguments ? SOME_ARGUMENTS : CallReader.NO_ARGUMENTS,
          CALLS);
    } catch (Throwable fault) {
      limiter.failed(fault);
      return false;
    }
  }

  /** Checks a call whose message has been made, but not formatted. */
  public static boolean suppresses(
      Limiter limiter,
      boolean isLastCheck,
      Logger logger,
      Level level,
      @Nullable Marker marker,
      Message message,
      @Nullable Throwable thrown) {
    try {
      // The getters of any other kind of message may format it, or run the application's code.
      boolean hasArguments =
          message instanceof ParameterizedMessage
              || message instanceof ReusableParameterizedMessage;
      if (!hasArguments && !isLastCheck && !isText(message)) {
        return false;
      }
      String format = Objects.requireNonNullElse(Log4jFormats.of(message), "");
      @Nullable Object[] arguments;
      if (Placeholders.hasWords(format)) {
        arguments = isText(message) ? null : SOME_ARGUMENTS;
      } else if (!format.isEmpty() || !isText(message)) {
        arguments = message.getParameters();
      } else if (isLastCheck
          && limiter.covers(logger.getName(), Log4jReader.level(level.intLevel()))) {
        // The text is in a StringBuilder or the like, which the message does not give out.
        arguments = new Object[] {message.getFormattedMessage()};
      } else {
        return false;
      }
      return suppresses(limiter, isLastCheck, logger, level, marker, format, arguments, thrown);
    } catch (Throwable fault) {
      limiter.failed(fault);
      return false;
    }
  }

  /** See {@link Limiter#decide}. */
  public static boolean suppresses(
      Limiter limiter,
      boolean isLastCheck,
      Logger logger,
      Level level,
      @Nullable Marker marker,
      String format,
      @Nullable Object @Nullable [] arguments,
      @Nullable Throwable thrown) {
    Verdict verdict = Verdict.PASSES;
    try {
      @Nullable Object[] call = arguments == null ? CallReader.NO_ARGUMENTS : arguments;
      if (!BridgedEvents.isMarked(format)) {
        var ownLevel = Log4jReader.level(level.intLevel());
        verdict =
            limiter.decide(isLastCheck, logger.getName(), ownLevel, format, thrown, call, CALLS);
      }
      if (verdict.needsLog()) {
        verdict.useLog(logOf(logger, level, marker));
      }
    } catch (Throwable fault) {
      limiter.failed(fault);
    }
    return verdict.isSuppressed();
  }

  /**
   * Writes lines that go where this event would. It keeps nothing of the event, which is reused.
   */
  public static Consumer<String> logOf(LoggerConfig config, LogEvent event) {
    String name = event.getLoggerName();
    Marker marker = event.getMarker();
    Level level = event.getLevel();
    return line -> config.log(name, BOUNDARY, marker, level, new SimpleMessage(line), null);
  }

  /** Writes lines that go where such a call's event would, also after a reconfiguration. */
  public static Consumer<String> logOf(Logger logger, Level level, @Nullable Marker marker) {
    return line -> {
      Message message = new SimpleMessage(line);
      Configuration stopping = STOPPING.get(logger.getContext());
      if (stopping == null) {
        logger.logMessage(BOUNDARY, level, marker, message, null);
      } else {
        String name = logger.getName();
        stopping.getLoggerConfig(name).log(name, BOUNDARY, marker, level, message, null);
      }
    };
  }

  /**
   * Has the lines that are written meanwhile go straight to this configuration. A context that is
   * stopping has cut its loggers off from it, although its appenders still work.
   */
  public static void whileStopping(LoggerContext context, Configuration last, Runnable writing) {
    STOPPING.put(context, last);
    try {
      writing.run();
    } finally {
      STOPPING.remove(context);
    }
  }

  private static boolean isText(Message message) {
    // A lambda's result comes as an object.
    return message instanceof SimpleMessage
        || message instanceof ReusableSimpleMessage
        || (message instanceof ObjectMessage plain && plain.getParameter() instanceof String)
        || (message instanceof ReusableObjectMessage reused
            && reused.getParameter() instanceof String);
  }
}
