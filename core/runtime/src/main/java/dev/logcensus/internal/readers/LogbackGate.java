package dev.logcensus.internal.readers;

import ch.qos.logback.classic.Level;
import ch.qos.logback.classic.Logger;
import dev.logcensus.internal.limit.Allowance;
import dev.logcensus.internal.limit.Limiter;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.slf4j.MDC;
import org.slf4j.Marker;

/** Checks Logback's calls against rate limits before their events are made. */
public final class LogbackGate {
  private static final CallReader CALLS = new CallReader(MDC::get);

  private LogbackGate() {}

  /** See {@link Allowance#suppresses}. Never throws. */
  public static boolean suppresses(
      Limiter limiter,
      boolean isLastCheck,
      Logger logger,
      @Nullable Marker marker,
      Level level,
      String format,
      @Nullable Object @Nullable [] arguments,
      @Nullable Throwable given) {
    boolean isSuppressed = false;
    try {
      @Nullable Object[] call = arguments == null ? CallReader.NO_ARGUMENTS : arguments;
      Throwable thrown =
          given == null && call.length > 0 && call[call.length - 1] instanceof Throwable last
              ? last
              : given;
      String name = logger.getName();
      var ownLevel = LogbackReader.level(level.levelInt);
      if (limiter.suppressesFlood(name, ownLevel, format, thrown, call, CALLS)) {
        return true;
      }
      Allowance allowance = limiter.allowanceOf(name, ownLevel, format, thrown, call, CALLS);
      if (allowance == null || BridgedEvents.isMarked(format)) {
        return false;
      }
      isSuppressed = allowance.suppresses(isLastCheck, thrown, call, CALLS);
      if (allowance.needsLog(isSuppressed)) {
        allowance.useLog(logOf(logger, marker, level));
      }
    } catch (Throwable fault) {
      limiter.failed(fault);
    }
    return isSuppressed;
  }

  /** Writes lines that go where such a call's event would. */
  public static Consumer<String> logOf(Logger logger, @Nullable Marker marker, Level level) {
    int number = Level.toLocationAwareLoggerInteger(level);
    return line -> logger.log(marker, Logger.FQCN, number, line, null, null);
  }
}
