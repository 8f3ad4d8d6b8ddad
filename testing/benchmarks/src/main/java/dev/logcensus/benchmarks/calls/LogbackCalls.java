package dev.logcensus.benchmarks.calls;

import ch.qos.logback.classic.AsyncAppender;
import ch.qos.logback.classic.Level;
import ch.qos.logback.classic.Logger;
import ch.qos.logback.classic.LoggerContext;
import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.classic.util.LogbackMDCAdapter;
import ch.qos.logback.core.Appender;
import dev.logcensus.benchmarks.calls.Calls.PreparedCall;
import dev.logcensus.logback.CensusAppender;
import io.micrometer.core.instrument.binder.logging.LogbackMetrics;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;
import org.slf4j.MDC;
import org.slf4j.spi.LocationAwareLogger;

/**
 * Times log calls through Logback. The control is an empty appender, and an appender that counts
 * takes its place.
 */
@SuppressWarnings("NullAway.Init") // JMH sets the parameters and calls setUp
public class LogbackCalls extends CallBenchmark {
  @Param({"none", "logcensus", "micrometer", "map", "map-tuned", "sketches", "disruptor", "async"})
  public String counting;

  private final LoggerContext context = new LoggerContext();
  private final LogbackMDCAdapter mdc = new LogbackMDCAdapter();
  private List<PreparedCall<Logger>> calls;

  @Setup
  public void setUp() throws IOException {
    boolean hasEmpty =
        keepsEmptyAppender() || counting.equals("none") || counting.equals("micrometer");
    context.setMDCAdapter(mdc);
    Logger root = context.getLogger(Logger.ROOT_LOGGER_NAME);
    root.setLevel(Level.TRACE);
    if (hasEmpty) {
      root.addAppender(started(Peers.empty()));
    }
    switch (counting) {
      case "none" -> {}
      case "logcensus" -> {
        CensusAppender census = new CensusAppender();
        census.setRules(rulesFile());
        root.addAppender(started(census));
      }
      case "micrometer" -> new LogbackMetrics(List.of(), context).bindTo(new SimpleMeterRegistry());
      case "map" -> root.addAppender(started(Peers.map()));
      case "map-tuned" -> root.addAppender(started(Peers.tunedMap()));
      case "sketches" -> root.addAppender(started(Peers.sketches()));
      case "disruptor" -> root.addAppender(started(Peers.sketchesBehindDisruptor(hasUsers())));
      case "async" -> {
        AsyncAppender async = new AsyncAppender();
        async.setContext(context);
        async.setDiscardingThreshold(0);
        async.setQueueSize(1 << 16);
        async.addAppender(started(Peers.sketches()));
        root.addAppender(started(async));
      }
      default -> throw new IllegalArgumentException("no way of counting is called " + counting);
    }
    calls =
        Calls.of(
            this,
            context::getLogger,
            (logger, level, message) ->
                logger.log(
                    null,
                    "",
                    LocationAwareLogger.TRACE_INT + 10 * level.ordinal(),
                    message,
                    null,
                    null));
    // Wait for the appender's start-up filter to go, since a real application does not log flat out
    // in that first second.
    while (counting.equals("logcensus") && !context.getTurboFilterList().isEmpty()) {
      LockSupport.parkNanos(10_000_000);
    }
  }

  @Benchmark
  public void call(Cursor cursor) {
    PreparedCall<Logger> call = next(cursor, calls);
    switch (kind) {
      case LITERAL -> log(call, call.format(), call.arguments(), null);
      case BUILT -> call.concatenate().run();
      case EXCEPTION -> log(call, call.format(), call.arguments(), failure);
      case MDC -> {
        if (cursor.beginsRequest()) {
          mdc.put(Peers.USER_KEY, cursor.user());
        }
        log(call, call.format(), call.arguments(), null);
      }
    }
  }

  private static void log(
      PreparedCall<Logger> call,
      String text,
      Object @Nullable [] arguments,
      @Nullable Throwable thrown) {
    int level = LocationAwareLogger.TRACE_INT + 10 * call.level().ordinal();
    call.logger().log(null, "", level, text, arguments, thrown);
  }

  private Appender<ILoggingEvent> started(Appender<ILoggingEvent> appender) {
    appender.setContext(context);
    appender.start();
    return appender;
  }
}
