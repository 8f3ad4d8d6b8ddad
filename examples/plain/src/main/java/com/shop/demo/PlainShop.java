package com.shop.demo;

import com.shop.Shop;
import com.shop.payments.Settlement;
import java.time.Duration;
import java.util.List;

/**
 * Runs the shop with no logcensus in it, for the manual's guides. It logs to {@code shop.log} in
 * the working directory.
 */
public final class PlainShop {
  private PlainShop() {}

  /**
   * Arguments: the seconds to run, and {@code errors} if one payment gateway is to be down, or
   * {@code outage} if a job is also to retry it without a pause.
   */
  public static void main(String[] args) {
    if (!String.join(" ", args).matches("\\d{1,6}( errors| outage)?")) {
      System.err.println("Usage: java -jar examples.jar SECONDS [errors | outage]");
      System.exit(2);
    }
    System.setProperty("logback.configurationFile", "demo/logback-plain.xml");
    Shop shop = new Shop();
    shop.payments().setSouthIsDown(args.length == 2);
    if (List.of(args).contains("outage")) {
      Thread settlement = new Thread(new Settlement(), "settlement");
      settlement.setDaemon(true);
      settlement.start();
    }
    shop.serve(Duration.ofSeconds(Long.parseLong(args[0])));
  }
}
