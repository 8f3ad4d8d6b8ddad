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
    // A check such as isInfoEnabled comes with nothing but its level and marker. A call has no
    // message either if that is an exception's, and Logback then writes "null".
    return (format != null || arguments != null || thrown != null)
            && level != null
            && level.isGreaterOrEqual(logger.getEffectiveLevel())
            && LogbackGate.suppresses(
                LIMITER, true, logger, marker, level, String.valueOf(format), arguments, thrown)
        ? FilterReply.DENY
        : FilterReply.NEUTRAL;
  }
}
