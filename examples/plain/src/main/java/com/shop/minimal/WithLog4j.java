package com.shop.minimal;

import dev.logcensus.LogCensus;
import dev.logcensus.RankBy;
import dev.logcensus.TimeWindow;
import org.apache.logging.log4j.LogManager;
import org.apache.logging.log4j.Logger;

/**
 * The smallest example for Log4j 2: it logs as usual and prints the ranking. The appender is
 * configured in {@code log4j2.xml}.
 */
public final class WithLog4j {
  private static final Logger log = LogManager.getLogger();

  private WithLog4j() {}

  public static void main(String[] args) {
    for (int order = 1; order <= 3; order++) {
      log.info("Order {} placed", order);
    }
    log.atWarn().log("Card declined for order {}", 4);

    System.out.println(LogCensus.top(TimeWindow.ALL, RankBy.WEIGHT, 10).toTable());
  }
}
