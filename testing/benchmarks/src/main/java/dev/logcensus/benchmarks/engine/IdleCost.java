package dev.logcensus.benchmarks.engine;

import ch.qos.logback.classic.Logger;
import ch.qos.logback.classic.LoggerContext;
import ch.qos.logback.classic.util.LogbackMDCAdapter;
import dev.logcensus.benchmarks.CensusThread;
import dev.logcensus.logback.CensusAppender;
import java.util.Locale;

/**
 * Measures the processor time of the census's thread once logging has stopped. The argument is a
 * rules file.
 */
public final class IdleCost {
  private static final int LOGGERS = 2000;

  /** This is long enough for the last events to leave the shortest window. */
  private static final long SETTLING_MILLIS = 75_000;

  private static final long MEASURED_MILLIS = 60_000;

  private IdleCost() {}

  public static void main(String[] arguments) throws InterruptedException {
    LoggerContext context = new LoggerContext();
    context.setMDCAdapter(new LogbackMDCAdapter());
    CensusAppender census = new CensusAppender();
    census.setContext(context);
    census.setRules(arguments[0]);
    census.start();
    context.getLogger(Logger.ROOT_LOGGER_NAME).addAppender(census);
    for (int number = 0; number < LOGGERS; number++) {
      context.getLogger("com.shop.Class" + number).info("Started in {} ms", number);
    }
    Thread.sleep(SETTLING_MILLIS);
    long before = CensusThread.cpuNanos();
    Thread.sleep(MEASURED_MILLIS);
    double percent = (CensusThread.cpuNanos() - before) / 1e4 / MEASURED_MILLIS;
    System.out.printf(Locale.ROOT, "idle: %.3f%% of a core%n", percent);
  }
}
