package dev.logcensus.log4j2;

import static dev.logcensus.log4j2.CallFilter.isEnabled;

import dev.logcensus.internal.code.Placeholders;
import dev.logcensus.internal.lifecycle.Census;
import dev.logcensus.internal.limit.Limiter;
import dev.logcensus.internal.readers.Log4jGate;
import org.apache.logging.log4j.Level;
import org.apache.logging.log4j.Marker;
import org.apache.logging.log4j.core.Logger;
import org.apache.logging.log4j.core.filter.AbstractFilter;
import org.apache.logging.log4j.message.Message;
import org.apache.logging.log4j.util.MessageSupplier;
import org.apache.logging.log4j.util.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A Log4j filter that denies the calls that a rate limit suppresses, before their messages are
 * made. It applies to the whole configuration, and is installed only while a limit is set. Calls
 * with up to three arguments have methods of their own, which allocate no array.
 */
final class LimitCallFilter extends AbstractFilter {
  private static final Limiter LIMITER = Census.get().engine().limiter();

  @Override
  public Result filter(
      Logger logger,
      Level level,
      @Nullable Marker marker,
      @Nullable String format,
      @Nullable Object p0) {
    if (format == null || !isEnabled(logger, level)) {
      return Result.NEUTRAL;
    }
    return decide(
        logger,
        level,
        marker,
        format,
        Placeholders.hasWords(format) ? Log4jGate.SOME_ARGUMENTS : new Object[] {p0},
        trailing(format, 1, p0));
  }

  @Override
  public Result filter(
      Logger logger,
      Level level,
      @Nullable Marker marker,
      @Nullable String format,
      @Nullable Object p0,
      @Nullable Object p1) {
    if (format == null || !isEnabled(logger, level)) {
      return Result.NEUTRAL;
    }
    return decide(
        logger,
        level,
        marker,
        format,
        Placeholders.hasWords(format) ? Log4jGate.SOME_ARGUMENTS : new Object[] {p0, p1},
        trailing(format, 2, p1));
  }

  @Override
  public Result filter(
      Logger logger,
      Level level,
      @Nullable Marker marker,
      @Nullable String format,
      @Nullable Object p0,
      @Nullable Object p1,
      @Nullable Object p2) {
    if (format == null || !isEnabled(logger, level)) {
      return Result.NEUTRAL;
    }
    return decide(
        logger,
        level,
        marker,
        format,
        Placeholders.hasWords(format) ? Log4jGate.SOME_ARGUMENTS : new Object[] {p0, p1, p2},
        trailing(format, 3, p2));
  }

  @Override
  public Result filter(
      Logger logger,
      Level level,
      @Nullable Marker marker,
      @Nullable String format,
      @Nullable Object @Nullable ... arguments) {
    // Bridges to SLF4J come with no array at all, and keep their exception from this filter.
    if (format == null || arguments == null || !isEnabled(logger, level)) {
      return Result.NEUTRAL;
    }
    int count = arguments.length;
    // Arguments that are lambdas are kept from it too, and the last may return an exception.
    if (count == 0 && !isLastCheck(logger) && format.contains("{}")) {
      return Result.NEUTRAL;
    }
    Throwable thrown = count == 0 ? null : trailing(format, count, arguments[count - 1]);
    return decide(logger, level, marker, format, arguments, thrown);
  }

  /** A check such as isInfoEnabled comes here with no message, and a lambda before it has run. */
  @Override
  @SuppressWarnings("deprecation") // some versions deprecate the suppliers, and all use them
  public Result filter(
      Logger logger,
      Level level,
      @Nullable Marker marker,
      @Nullable Object message,
      @Nullable Throwable thrown) {
    if (!isEnabled(logger, level)) {
      return Result.NEUTRAL;
    }
    if (message instanceof String text) {
      return decide(logger, level, marker, text, null, thrown);
    }
    boolean isCheck = message == null && thrown == null;
    boolean isLambda = message instanceof Supplier<?> || message instanceof MessageSupplier;
    // Any other object is better judged by its finished event, where a filter can see that.
    return isCheck || isLambda || !isLastCheck(logger)
        ? Result.NEUTRAL
        : decide(logger, level, marker, "", new Object[] {message}, thrown);
  }

  @Override
  public Result filter(
      Logger logger,
      Level level,
      @Nullable Marker marker,
      @Nullable Message message,
      @Nullable Throwable thrown) {
    return resultOf(
        message != null
            && isEnabled(logger, level)
            && Log4jGate.suppresses(
                LIMITER, isLastCheck(logger), logger, level, marker, message, thrown));
  }

  private static Result decide(
      Logger logger,
      Level level,
      @Nullable Marker marker,
      String format,
      @Nullable Object @Nullable [] arguments,
      @Nullable Throwable thrown) {
    return resultOf(
        Log4jGate.suppresses(
            LIMITER, isLastCheck(logger), logger, level, marker, format, arguments, thrown));
  }

  /** Log4j takes the last argument for the exception if no placeholder is left for it. */
  private static @Nullable Throwable trailing(String format, int count, @Nullable Object last) {
    if (!(last instanceof Throwable thrown)) {
      return null;
    }
    int placeholders = 0;
    for (int at = format.indexOf("{}"); at >= 0; at = format.indexOf("{}", at + 2)) {
      placeholders += at > 0 && format.charAt(at - 1) == '\\' ? 0 : 1;
    }
    return placeholders < count ? thrown : null;
  }

  private static boolean isLastCheck(Logger logger) {
    return !(logger.get().getFilter() instanceof LimitEventFilter);
  }

  static Result resultOf(boolean isSuppressed) {
    return isSuppressed ? Result.DENY : Result.NEUTRAL;
  }
}
