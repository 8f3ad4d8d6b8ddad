package dev.logcensus.internal.readers;

import ch.qos.logback.classic.Level;
import ch.qos.logback.classic.Logger;
import dev.logcensus.internal.limit.Limiter;
import dev.logcensus.internal.limit.Verdict;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.slf4j.MDC;
import org.slf4j.Marker;

/** Checks Logback's calls against rate limits before their events are made. */
public final class LogbackGate {
  private static final CallReader CALLS = new CallReader(MDC::get);

  private LogbackGate() {}

  /** See {@link Limiter#decide}. Never throws. */
  public static boolean suppresses(
      Limiter limiter,
      boolean isLastCheck,
      Logger logger,
      @Nullable Marker marker,
      Level level,
      String format,
      @Nullable Object @Nullable [] arguments,
      @Nullable Throwable given) {
    Verdict verdict = Verdict.PASSES;
    try {
      @Nullable Object[] call = arguments == null ? CallReader.NO_ARGUMENTS : arguments;
      Throwable thrown =
          given == null && call.length > 0 && call[call.length - 1] instanceof Throwable last
              ? last
              : given;
      if (!BridgedEvents.isMarked(format)) {
        var ownLevel = LogbackReader.level(level.levelInt);
        verdict =
            limiter.decide(isLastCheck, logger.getName(), ownLevel, format, thrown, call, CALLS);
      }
      if (verdict.needsLog()) {
        verdict.useLog(logOf(logger, marker, level));
      }
    } catch (Throwable fault) {
      limiter.failed(fault);
    }
    return verdict.isSuppressed();
  }

  /** Writes lines that go where such a call's event would. */
  public static Consumer<String> logOf(Logger logger, @Nullable Marker marker, Level level) {
    int number = Level.toLocationAwareLoggerInteger(level);
    return line -> logger.log(marker, Logger.FQCN, number, line, null, null);
  }
}
