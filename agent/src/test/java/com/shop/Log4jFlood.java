package com.shop;

import java.util.concurrent.Callable;
import org.apache.logging.log4j.LogManager;
import org.apache.logging.log4j.Logger;

/**
 * Logs one format string many times, and three times with an exception, which makes it another
 * statement.
 */
public final class Log4jFlood implements Callable<Object> {
  private static final String FORMAT = "Retry {} of {} on {} in {}";
  private static final Logger LOG = LogManager.getLogger("flood");

  private final int pairs;

  public Log4jFlood(String pairs) {
    this.pairs = Integer.parseInt(pairs);
  }

  @Override
  public Object call() {
    for (int i = 0; i < pairs; i++) {
      LOG.warn(FORMAT, i, 9, "db", "north");
      LOG.warn(FORMAT, new Object[] {i, 9, "db", "north"});
    }
    Throwable failure = new IllegalStateException();
    LOG.warn(FORMAT, 9, 9, "db", "south", failure);
    LOG.warn(FORMAT, new Object[] {9, 9, "db", "south", failure});
    LOG.warn(FORMAT, () -> 9, () -> 9, () -> "db", () -> "south", () -> failure);
    return "done";
  }
}
