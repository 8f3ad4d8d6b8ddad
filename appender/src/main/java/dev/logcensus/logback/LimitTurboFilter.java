package dev.logcensus.logback;

import ch.qos.logback.classic.Level;
import ch.qos.logback.classic.Logger;
import ch.qos.logback.classic.turbo.TurboFilter;
import ch.qos.logback.core.spi.FilterReply;
import dev.logcensus.internal.lifecycle.Census;
import dev.logcensus.internal.limit.Limiter;
import dev.logcensus.internal.readers.LogbackGate;
import org.jspecify.annotations.Nullable;
import org.slf4j.Marker;

/**
 * A Logback turbo filter that denies the calls that a rate limit suppresses. It is installed only
 * while a limit is set.
 */
final class LimitTurboFilter extends TurboFilter {
  private static final Limiter LIMITER = Census.get().engine().limiter();

  @Override
  public FilterReply decide(
      @Nullable Marker marker,
      Logger logger,
      @Nullable Level level,
      @Nullable String format,
      Object @Nullable [] arguments,
      @Nullable Throwable thrown) {
    // A check such as isInfoEnabled comes without a format string.
    return format != null
            && level != null
            && level.isGreaterOrEqual(logger.getEffectiveLevel())
            && LogbackGate.suppresses(
                LIMITER, true, logger, marker, level, format, arguments, thrown)
        ? FilterReply.DENY
        : FilterReply.NEUTRAL;
  }
}
