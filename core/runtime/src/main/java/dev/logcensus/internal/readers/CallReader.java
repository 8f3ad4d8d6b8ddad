package dev.logcensus.internal.readers;

import dev.logcensus.internal.capture.Capture;
import dev.logcensus.internal.capture.EventDetails;
import dev.logcensus.internal.statement.Level;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Passes a log call to the capture when its event will be counted on another thread, where the
 * stack no longer leads to the code. The "event" is the call's array of arguments.
 */
public final class CallReader implements EventDetails<@Nullable Object[]> {
  private static final CallReader INSTANCE = new CallReader(key -> null);
  static final Object[] NO_ARGUMENTS = {};

  private final Function<String, @Nullable String> mdc;

  CallReader(Function<String, @Nullable String> mdc) {
    this.mdc = mdc;
  }

  /** {@code message} is the format string, or any other object that is logged. Never throws. */
  public static void notice(
      Capture capture,
      String logger,
      Level level,
      @Nullable Object message,
      @Nullable Object @Nullable [] arguments) {
    try {
      if (message instanceof String format) {
        capture.record(
            Capture.CALLS,
            logger,
            level,
            format,
            null,
            0,
            arguments == null ? NO_ARGUMENTS : arguments,
            INSTANCE);
      } else {
        capture.record(
            Capture.CALLS, logger, level, "{}", null, 0, new Object[] {message}, INSTANCE);
      }
    } catch (Throwable fault) {
      capture.failed(fault);
    }
  }

  @Override
  public boolean hasFormatString(@Nullable Object[] arguments) {
    return arguments.length > 0;
  }

  @Override
  public @Nullable String context(@Nullable Object[] arguments, String key) {
    return mdc.apply(key);
  }

  @Override
  public String wordsOf(@Nullable Object[] arguments, String format) {
    return Arguments.fill(format.isEmpty() ? "{}" : format, arguments);
  }
}
