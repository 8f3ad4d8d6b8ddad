package dev.logcensus.benchmarks.agent;

import ch.qos.logback.classic.LoggerContext;
import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.classic.turbo.DuplicateMessageFilter;
import ch.qos.logback.classic.util.LogbackMDCAdapter;
import ch.qos.logback.core.AppenderBase;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.logging.log4j.Level;
import org.apache.logging.log4j.core.appender.NullAppender;
import org.apache.logging.log4j.core.config.Configuration;
import org.apache.logging.log4j.core.config.NullConfiguration;
import org.apache.logging.log4j.core.filter.BurstFilter;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Warmup;

/**
 * Times a call that is kept out of the log: by a limit under the appender or the agent, and by the
 * framework's own filter, which is Logback's {@code DuplicateMessageFilter} or Log4j's {@code
 * BurstFilter}.
 */
@State(Scope.Benchmark)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
@Warmup(iterations = 4, time = 1)
@Measurement(iterations = 5, time = 400, timeUnit = TimeUnit.MILLISECONDS)
@Fork(value = 1, jvmArgsPrepend = SelfAttach.ALLOW)
@SuppressWarnings("NullAway.Init") // JMH sets the parameters and calls setUp
public class SuppressedCalls {
  private static final String LOGGER = "com.shop.Pool";

  /** The rate allows a handful. */
  private static final int MOST_FORMATTED = 100;

  @Param({"logback", "log4j2"})
  public String framework;

  @Param({"filter", "appender", "agent"})
  public String way;

  /**
   * A format string; the same with one exception object, or with a new one each time; a
   * concatenated message; or one with no constant words. Logback's filter lets the last two
   * through.
   */
  @Param({"literal", "exception", "newException", "built", "text"})
  public String kind;

  private final Exception failure = newFailure();
  private final AtomicLong formatted = new AtomicLong();

  private final Object pool =
      new Object() {
        @Override
        public String toString() {
          return "pool " + formatted.incrementAndGet();
        }
      };

  private Runnable call;

  @Setup
  public void setUp() throws IOException {
    Path rules = Files.createTempFile("logcensus", ".yaml");
    rules.toFile().deleteOnExit();
    Files.writeString(rules, "limits: [{ logger: com.shop, rate: 1/s }]");
    SelfAttach.ifWanted(way, rules.toString());
    call = framework.equals("logback") ? logback(rules.toString()) : log4j(rules.toString());
  }

  @Benchmark
  public void call() {
    call.run();
  }

  @TearDown
  public void checkThatCallsWereKeptOut() {
    if (formatted.get() > MOST_FORMATTED) {
      throw new IllegalStateException(formatted + " messages were formatted");
    }
  }

  private Runnable logback(String rules) {
    LoggerContext context = new LoggerContext();
    context.setMDCAdapter(new LogbackMDCAdapter());
    var logger = context.getLogger(LOGGER);
    AppenderBase<ILoggingEvent> formatting =
        new AppenderBase<>() {
          @Override
          protected void append(ILoggingEvent event) {
            event.prepareForDeferredProcessing();
          }
        };
    formatting.start();
    context.getLogger("ROOT").addAppender(formatting);
    if (way.equals("filter")) {
      DuplicateMessageFilter filter = new DuplicateMessageFilter();
      filter.start();
      context.addTurboFilter(filter);
    } else if (way.equals("appender")) {
      var census = new dev.logcensus.logback.CensusAppender();
      census.setContext(context);
      census.setRules(rules);
      census.start();
      context.getLogger("ROOT").addAppender(census);
    }
    return switch (kind) {
      case "literal" -> () -> logger.warn("No connection in {} after {} ms", pool, 100);
      case "exception" -> () -> logger.warn("No connection in {}", pool, failure);
      case "newException" -> () -> logger.warn("No connection in {}", pool, newFailure());
      case "text" -> () -> logger.warn(failure.getMessage() + millis());
      default -> () -> logger.warn("No connection after " + millis() + " ms");
    };
  }

  private Runnable log4j(String rules) {
    var context = new org.apache.logging.log4j.core.LoggerContext("benchmark");
    context.start(new NullConfiguration());
    Configuration configuration = context.getConfiguration();
    configuration.getRootLogger().setLevel(Level.INFO);
    NullAppender nothing = NullAppender.createAppender("nothing");
    nothing.start();
    configuration.getRootLogger().addAppender(nothing, null, null);
    if (way.equals("filter")) {
      configuration.addFilter(
          BurstFilter.newBuilder().setLevel(Level.WARN).setRate(1).setMaxBurst(1).build());
    } else if (way.equals("appender")) {
      var census = dev.logcensus.log4j2.CensusAppender.create("census", rules, null, configuration);
      configuration.getRootLogger().addAppender(census, null, null);
      census.start();
    }
    context.updateLoggers();
    var logger = context.getLogger(LOGGER);
    return switch (kind) {
      case "literal" -> () -> logger.warn("No connection in {} after {} ms", pool, 100);
      case "exception" -> () -> logger.warn("No connection in {}", pool, failure);
      case "newException" -> () -> logger.warn("No connection in {}", pool, newFailure());
      case "text" -> () -> logger.warn(failure.getMessage() + millis());
      default -> () -> logger.warn("No connection after " + millis() + " ms");
    };
  }

  private static Exception newFailure() {
    return new IllegalStateException("The pool is closed");
  }

  private static int millis() {
    return ThreadLocalRandom.current().nextInt(100_000);
  }
}
