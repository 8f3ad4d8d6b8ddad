package dev.logcensus.logback;

import ch.qos.logback.classic.Level;
import ch.qos.logback.classic.Logger;
import ch.qos.logback.classic.turbo.TurboFilter;
import ch.qos.logback.core.spi.FilterReply;
import dev.logcensus.internal.capture.Capture;
import dev.logcensus.internal.lifecycle.Census;
import dev.logcensus.internal.readers.CallReader;
import dev.logcensus.internal.readers.LogbackReader;
import org.jspecify.annotations.Nullable;
import org.slf4j.Marker;

/**
 * A turbo filter that passes each log call to the census on the calling thread, where the stack
 * still leads to the application's code.
 */
final class CallTurboFilter extends TurboFilter {
  private static final Capture CAPTURE = Census.get().capture();

  @Override
  public FilterReply decide(
      @Nullable Marker marker,
      Logger logger,
      @Nullable Level level,
      @Nullable String format,
      Object @Nullable [] arguments,
      @Nullable Throwable thrown) {
    if (level != null && level.isGreaterOrEqual(logger.getEffectiveLevel())) {
      CallReader.notice(
          CAPTURE, logger.getName(), LogbackReader.level(level.levelInt), format, arguments);
    }
    return FilterReply.NEUTRAL;
  }
}
