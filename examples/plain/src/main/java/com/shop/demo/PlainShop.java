package com.shop.demo;

import com.shop.Shop;
import com.shop.payments.Settlement;
import java.time.Duration;

/**
 * Runs the shop with no logcensus in it, for the manual's guides. It logs to {@code shop.log} in
 * the working directory.
 */
public final class PlainShop {
  private PlainShop() {}

  /** Arguments: the seconds to run, and {@code outage} if one payment gateway is to be down. */
  public static void main(String[] args) {
    if (!String.join(" ", args).matches("\\d{1,6}( outage)?")) {
      System.err.println("Usage: java -jar examples.jar SECONDS [outage]");
      System.exit(2);
    }
    System.setProperty("logback.configurationFile", "demo/logback-plain.xml");
    Shop shop = new Shop();
    if (args.length == 2) {
      shop.payments().setSouthIsDown(true);
      Thread settlement = new Thread(new Settlement(), "settlement");
      settlement.setDaemon(true);
      settlement.start();
    }
    shop.serve(Duration.ofSeconds(Long.parseLong(args[0])));
  }
}
