package dev.logcensus.log4j2;

import dev.logcensus.internal.capture.Capture;
import dev.logcensus.internal.lifecycle.Census;
import dev.logcensus.internal.readers.CallReader;
import dev.logcensus.internal.readers.Log4jFormats;
import dev.logcensus.internal.readers.Log4jReader;
import org.apache.logging.log4j.Level;
import org.apache.logging.log4j.Marker;
import org.apache.logging.log4j.core.Logger;
import org.apache.logging.log4j.core.filter.AbstractFilter;
import org.apache.logging.log4j.message.Message;
import org.jspecify.annotations.Nullable;

/**
 * A filter that passes each log call to the census on the calling thread, where the stack still
 * leads to the application's code. Log4j runs a configuration-wide filter on that thread even for
 * asynchronous loggers.
 */
final class CallFilter extends AbstractFilter {
  private static final Capture CAPTURE = Census.get().capture();

  @Override
  public Result filter(
      Logger logger,
      Level level,
      @Nullable Marker marker,
      @Nullable String format,
      @Nullable Object @Nullable ... arguments) {
    return notice(logger, level, format, arguments);
  }

  @Override
  public Result filter(
      Logger logger,
      Level level,
      @Nullable Marker marker,
      @Nullable Object message,
      @Nullable Throwable thrown) {
    return notice(logger, level, message, null);
  }

  @Override
  public Result filter(
      Logger logger,
      Level level,
      @Nullable Marker marker,
      @Nullable Message message,
      @Nullable Throwable thrown) {
    if (!isEnabled(logger, level) || message == null) {
      return Result.NEUTRAL;
    }
    return notice(
        logger,
        level,
        Log4jFormats.of(message),
        message.getClass().getName().startsWith("org.apache.logging.log4j.message.")
            ? message.getParameters()
            : null);
  }

  private static Result notice(
      Logger logger,
      Level level,
      @Nullable Object message,
      @Nullable Object @Nullable [] arguments) {
    if (isEnabled(logger, level)) {
      CallReader.notice(
          CAPTURE, logger.getName(), Log4jReader.level(level.intLevel()), message, arguments);
    }
    return Result.NEUTRAL;
  }

  static boolean isEnabled(Logger logger, @Nullable Level level) {
    return level != null && level.isMoreSpecificThan(logger.getLevel());
  }
}
