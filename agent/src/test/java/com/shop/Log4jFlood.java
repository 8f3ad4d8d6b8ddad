package com.shop;

import java.util.concurrent.Callable;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.logging.log4j.LogManager;
import org.apache.logging.log4j.Logger;
import org.apache.logging.log4j.message.AbstractMessageFactory;
import org.apache.logging.log4j.message.Message;
import org.apache.logging.log4j.message.ParameterizedMessage;

/**
 * Logs one format string many times, and three times with an exception, which makes it another
 * statement. It answers with the number of messages that Log4j made.
 */
public final class Log4jFlood implements Callable<Object> {
  private static final String FORMAT = "Retry {} of {} on {} in {}";
  private static final AtomicInteger MESSAGES = new AtomicInteger();
  private static final Logger LOG =
      LogManager.getLogger(
          "flood",
          new AbstractMessageFactory() {
            @Override
            public Message newMessage(String format, Object... arguments) {
              MESSAGES.incrementAndGet();
              return new ParameterizedMessage(format, arguments);
            }
          });

  private final int pairs;

  public Log4jFlood(String pairs) {
    this.pairs = Integer.parseInt(pairs);
  }

  @Override
  public Object call() {
    MESSAGES.set(0);
    for (int i = 0; i < pairs; i++) {
      LOG.warn(FORMAT, i, 9, "db", "north");
      LOG.warn(FORMAT, new Object[] {i, 9, "db", "north"});
    }
    Throwable failure = new IllegalStateException();
    LOG.warn(FORMAT, 9, 9, "db", "south", failure);
    LOG.warn(FORMAT, new Object[] {9, 9, "db", "south", failure});
    LOG.warn(FORMAT, () -> 9, () -> 9, () -> "db", () -> "south", () -> failure);
    return MESSAGES.get();
  }
}
