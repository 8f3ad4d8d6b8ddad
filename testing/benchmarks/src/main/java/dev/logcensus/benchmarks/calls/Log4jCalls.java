package dev.logcensus.benchmarks.calls;

import dev.logcensus.benchmarks.calls.Calls.PreparedCall;
import dev.logcensus.log4j2.CensusAppender;
import io.micrometer.core.instrument.binder.logging.Log4j2Metrics;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.io.IOException;
import java.util.List;
import org.apache.logging.log4j.Level;
import org.apache.logging.log4j.Logger;
import org.apache.logging.log4j.ThreadContext;
import org.apache.logging.log4j.core.Appender;
import org.apache.logging.log4j.core.LoggerContext;
import org.apache.logging.log4j.core.appender.NullAppender;
import org.apache.logging.log4j.core.config.Configuration;
import org.apache.logging.log4j.core.config.NullConfiguration;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;
import org.slf4j.MDC;

/** Times log calls through Log4j 2, with its recycled events. The control is an empty appender. */
@SuppressWarnings("NullAway.Init") // JMH sets the parameters and calls setUp
public class Log4jCalls extends CallBenchmark {
  private static final Level[] LEVELS = {
    Level.TRACE, Level.DEBUG, Level.INFO, Level.WARN, Level.ERROR
  };

  @Param({"none", "logcensus", "micrometer"})
  public String counting;

  private final LoggerContext context = new LoggerContext("benchmark");
  private List<PreparedCall<Logger>> calls;

  @Setup
  public void setUp() throws IOException {
    Configuration configuration = new NullConfiguration();
    context.start(configuration);
    // A configuration without loggers is given a console appender as it starts.
    configuration.getAppenders().keySet().forEach(configuration.getRootLogger()::removeAppender);
    configuration.getRootLogger().setLevel(Level.TRACE);
    if (keepsEmptyAppender() || !counting.equals("logcensus")) {
      attach(NullAppender.createAppender("empty"));
    }
    switch (counting) {
      case "none" -> {}
      case "logcensus" -> attach(CensusAppender.create("census", rulesFile(), null, configuration));
      case "micrometer" -> new Log4j2Metrics(List.of(), context).bindTo(new SimpleMeterRegistry());
      default -> throw new IllegalArgumentException("no way of counting is called " + counting);
    }
    calls =
        Calls.of(
            this,
            context::getLogger,
            (logger, level, message) -> logger.log(LEVELS[level.ordinal()], message));
  }

  @Benchmark
  public void call(Cursor cursor) {
    PreparedCall<Logger> call = next(cursor, calls);
    Level level = LEVELS[call.level().ordinal()];
    switch (kind) {
      case LITERAL -> call.logger().log(level, call.format(), call.arguments());
      case BUILT -> call.concatenate().run();
      case EXCEPTION -> call.logger().log(level, call.format(), failure);
      case MDC -> {
        if (cursor.beginsRequest()) {
          ThreadContext.put(Peers.USER_KEY, cursor.user());
        }
        call.logger().log(level, call.format(), call.arguments());
      }
    }
  }

  private void attach(Appender appender) {
    appender.start();
    context.getConfiguration().getRootLogger().addAppender(appender, null, null);
    context.updateLoggers();
  }
}
