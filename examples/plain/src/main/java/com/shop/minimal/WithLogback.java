package com.shop.minimal;

import dev.logcensus.LogCensus;
import dev.logcensus.RankBy;
import dev.logcensus.TimeWindow;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The smallest example for Logback: it logs as usual and prints the ranking. The appender is
 * configured in {@code logback.xml}.
 */
public final class WithLogback {
  private static final Logger log = LoggerFactory.getLogger(WithLogback.class);

  private WithLogback() {}

  public static void main(String[] args) {
    for (int order = 1; order <= 3; order++) {
      log.info("Order {} placed", order);
    }
    log.atWarn().log("Card declined for order {}", 4);

    System.out.println(LogCensus.top(TimeWindow.ALL, RankBy.WEIGHT, 10).toTable());
  }
}
