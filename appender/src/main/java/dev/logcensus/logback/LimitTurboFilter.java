package dev.logcensus.logback;

import ch.qos.logback.classic.Level;
import ch.qos.logback.classic.Logger;
import ch.qos.logback.classic.LoggerContext;
import ch.qos.logback.classic.spi.LoggingEvent;
import ch.qos.logback.classic.spi.ThrowableProxy;
import ch.qos.logback.classic.turbo.TurboFilter;
import ch.qos.logback.core.spi.FilterReply;
import dev.logcensus.internal.capture.Capture;
import dev.logcensus.internal.lifecycle.Census;
import dev.logcensus.internal.readers.LogbackReader;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.slf4j.Marker;

/**
 * Puts calls to their limits where Logback is a module that is closed to us, so that {@link
 * InterceptedAppenders} cannot. It is installed only while a limit is set.
 */
final class LimitTurboFilter extends TurboFilter {
  private static final Capture CAPTURE = Census.get().capture();

  /** Puts one after the application's turbo filters, or takes it off. */
  static void putOn(boolean isOn, LoggerContext context) {
    List<TurboFilter> filters = context.getTurboFilterList();
    if (!isOn) {
      filters.removeIf(LimitTurboFilter.class::isInstance);
    } else if (filters.stream().noneMatch(LimitTurboFilter.class::isInstance)) {
      TurboFilter filter = new LimitTurboFilter();
      filter.setContext(context);
      filter.start();
      filters.add(filter);
    }
  }

  /** Says what no limit can do, if Logback is a module that is closed to us. */
  static @Nullable String gapIn(LoggerContext context) {
    boolean seesEvents = InterceptedAppenders.isPossible();
    List<String> gaps = new ArrayList<>();
    if (Census.get().engine().limiter().limitsTraces()
        && !(seesEvents && LogbackReader.canOmitTraces())) {
      gaps.add("leave out stack traces");
    }
    boolean isAlone =
        context.getTurboFilterList().stream()
            .allMatch(it -> it instanceof LimitTurboFilter || it instanceof StartupTurboFilter);
    boolean seesFluentCalls =
        Arrays.stream(TurboFilter.class.getMethods())
            .anyMatch(
                method -> method.getName().equals("decide") && method.getParameterCount() == 2);
    if (!seesEvents && !(isAlone && seesFluentCalls)) {
      gaps.add(
          "limit "
              + (seesFluentCalls ? "" : "fluent calls, or ")
              + "calls that another turbo filter accepts");
    }
    return gaps.isEmpty()
        ? null
        : "On the module path the appender cannot "
            + String.join(", or ", gaps)
            + ". Use the agent, or start Java with"
            + " --add-opens ch.qos.logback.classic/ch.qos.logback.classic=dev.logcensus"
            + " --add-opens ch.qos.logback.classic/ch.qos.logback.classic.spi=dev.logcensus.";
  }

  @Override
  public FilterReply decide(
      @Nullable Marker marker,
      Logger logger,
      @Nullable Level level,
      @Nullable String format,
      Object @Nullable [] arguments,
      @Nullable Throwable given) {
    // A check such as isInfoEnabled comes with nothing but its level and marker.
    boolean isCheck = format == null && arguments == null && given == null;
    if (isCheck || level == null || !level.isGreaterOrEqual(logger.getEffectiveLevel())) {
      return FilterReply.NEUTRAL;
    }
    Object last =
        arguments == null || arguments.length == 0 ? null : arguments[arguments.length - 1];
    Throwable thrown = given == null && last instanceof Throwable trailing ? trailing : given;
    try {
      // The usual constructor would take one of the application's sequence numbers.
      LoggingEvent call = new LoggingEvent();
      call.setLoggerName(logger.getName());
      call.setLevel(level);
      call.setMessage(format);
      call.setArgumentArray(arguments);
      call.setThrowableProxy(thrown == null ? null : new ThrowableProxy(thrown));
      return LogbackReader.OF_CALLS.limit(
                  CAPTURE,
                  logger,
                  call,
                  (own, event) -> LogbackReader.noticesTo(own, marker, level))
              == null
          ? FilterReply.DENY
          : FilterReply.NEUTRAL;
    } catch (Throwable fault) {
      CAPTURE.failed(fault);
      return FilterReply.NEUTRAL;
    }
  }
}
