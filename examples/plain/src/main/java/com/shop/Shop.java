package com.shop;

import com.shop.checkout.Checkout;
import com.shop.health.Probe;
import com.shop.inventory.StockRepository;
import com.shop.payments.Payments;
import com.shop.search.Search;
import java.time.Duration;
import java.util.HexFormat;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.locks.LockSupport;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.slf4j.MDC;

/**
 * Simulates a web shop and its customers for the demo. Every run serves the same requests in the
 * same order.
 */
public final class Shop {
  public static final int REQUESTS_A_SECOND = 200;

  private static final Logger log = LoggerFactory.getLogger(Shop.class);
  private static final List<String> TENANTS =
      List.of("books", "garden", "toys", "sports", "music", "kitchen");
  private static final int USERS = 3000;

  private final SplittableRandom random = new SplittableRandom(7);
  private final Payments payments = new Payments(random);
  private final StockRepository stock = new StockRepository(random);
  private final Checkout checkout = new Checkout(random, stock, payments);
  private final Search search = new Search(random);

  public Payments payments() {
    return payments;
  }

  /** Serves requests for this long, on the calling thread. */
  public void serve(Duration time) {
    long start = System.nanoTime();
    for (long request = 1; request <= time.toSeconds() * REQUESTS_A_SECOND; request++) {
      handleRequest();
      if (request % 20 == 0) {
        Probe.answer();
        long due = start + Duration.ofSeconds(request).toNanos() / REQUESTS_A_SECOND;
        LockSupport.parkNanos(due - System.nanoTime());
      }
    }
  }

  private void handleRequest() {
    int user = random.nextInt(USERS);
    String tenant = TENANTS.get(user % TENANTS.size());
    MDC.put("userId", "u" + user);
    MDC.put("tenant", tenant);
    MDC.put("traceId", HexFormat.of().toHexDigits(random.nextLong()));
    try {
      boolean buys = random.nextInt(4) == 0;
      int status = buys ? checkout.placeOrder(tenant) : search.find();
      String route = buys ? "POST /orders" : "GET /search";
      log.info("Served {} with {} in {} ms", route, status, random.nextInt(3, 90));
    } finally {
      MDC.clear();
    }
  }
}
