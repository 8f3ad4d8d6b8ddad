package com.shop.checkout;

import com.shop.inventory.StockRepository;
import com.shop.payments.Payments;
import java.util.SplittableRandom;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.slf4j.MDC;

/** Reserves the goods, takes the money, and undoes the first if the second fails. */
public final class Checkout {
  private static final Logger log = LoggerFactory.getLogger(Checkout.class);

  private final SplittableRandom random;
  private final StockRepository stock;
  private final Payments payments;
  private long lastOrder = 480_000;

  public Checkout(SplittableRandom random, StockRepository stock, Payments payments) {
    this.random = random;
    this.stock = stock;
    this.payments = payments;
  }

  /** Returns the HTTP status. */
  public int placeOrder(String tenant) {
    long order = ++lastOrder;
    MDC.put("orderId", Long.toString(order));
    int article = random.nextInt(1000, 9999);
    stock.reserve(article);
    if (random.nextInt(60) == 0) {
      log.error("No invoice for order {}", order, new IllegalStateException("no VAT rate"));
    }
    return switch (payments.charge(order, tenant)) {
      case PAID -> {
        log.info("Order {} placed", order);
        yield 201;
      }
      case DECLINED -> {
        stock.release(article);
        yield 402;
      }
      case UNKNOWN -> {
        log.warn("Order {} put on hold", order);
        stock.release(article);
        yield 503;
      }
    };
  }
}
