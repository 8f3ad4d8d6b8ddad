package com.shop;

import org.apache.logging.log4j.LogManager;
import org.slf4j.LoggerFactory;

/** The calls of {@link Calls} in the forms that do not pass a framework's usual filters. */
public final class LazyCalls {
  private LazyCalls() {}

  public static final class Fluent extends Calls.Slf4j {
    private final org.slf4j.Logger log;

    public Fluent(String name) {
      super(name);
      log = LoggerFactory.getLogger(name);
    }

    @Override
    void order(int number) {
      if (log.isInfoEnabled()) {
        log.atInfo().addArgument(number).log("Order {} shipped");
      }
    }

    @Override
    void payment(Throwable failure) {
      log.error("Payment {} failed", 7, failure);
    }
  }

  public static final class Lambdas extends Calls.Log4j2 {
    private final org.apache.logging.log4j.Logger log;

    public Lambdas(String name) {
      super(name);
      log = LogManager.getLogger(name);
    }

    @Override
    void order(int number) {
      if (log.isInfoEnabled()) {
        log.info(() -> "Order " + number + " shipped");
      }
    }

    @Override
    void payment(Throwable failure) {
      log.error("Payment {} failed", 7, failure);
    }
  }
}
