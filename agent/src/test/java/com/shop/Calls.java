package com.shop;

import java.util.List;
import java.util.concurrent.Callable;
import java.util.logging.Level;
import java.util.logging.LogRecord;
import org.apache.logging.log4j.ThreadContext;
import org.apache.logging.log4j.jul.Log4jBridgeHandler;
import org.slf4j.LoggerFactory;
import org.slf4j.MDC;
import org.slf4j.bridge.SLF4JBridgeHandler;

/** The same log calls through each API. The constructors take the logger's name. */
public abstract class Calls implements Callable<Object> {
  public static final int ORDERS = 200;
  public static final int BUILT = 20;

  /** With the orders, the built lines, a warning, the line nested in it, and an error. */
  public static final int EVENTS = ORDERS + BUILT + 3;

  abstract void order(int number);

  abstract void plain(String text);

  abstract void stock(Object item);

  abstract void payment(Throwable failure);

  abstract void disabled();

  @Override
  public Object call() {
    for (int i = 0; i < ORDERS; i++) {
      order(i);
      disabled();
    }
    for (int i = 0; i < BUILT; i++) {
      plain("Packed " + i + " boxes");
    }
    stock(
        new Object() {
          @Override
          public String toString() {
            plain("Describing an item");
            return String.join(" ", "green", "tea");
          }
        });
    payment(new IllegalStateException("declined"));
    return "done";
  }

  public static class Slf4j extends Calls {
    private final org.slf4j.Logger log;

    public Slf4j(String name) {
      log = LoggerFactory.getLogger(name);
    }

    @Override
    void order(int number) {
      MDC.put("user", "u" + number % 5);
      log.info("Order {} shipped", number);
    }

    @Override
    void plain(String text) {
      log.info(text);
    }

    @Override
    void stock(Object item) {
      log.warn("Stock of {} is low", item);
    }

    @Override
    void payment(Throwable failure) {
      log.error("Payment failed", failure);
    }

    @Override
    void disabled() {
      log.debug("Hidden {}", log.isErrorEnabled());
    }
  }

  public static class Log4j2 extends Calls {
    private final org.apache.logging.log4j.Logger log;

    public Log4j2(String name) {
      log = org.apache.logging.log4j.LogManager.getLogger(name);
    }

    @Override
    void order(int number) {
      ThreadContext.put("user", "u" + number % 5);
      switch (number % 3) {
        case 0 -> log.info("Order {} shipped", number);
        case 1 -> log.atInfo().log("Order {} shipped", number);
        default -> log.info("Order {} shipped", new Object[] {number});
      }
    }

    @Override
    void plain(String text) {
      log.info(text);
    }

    @Override
    void stock(Object item) {
      log.warn("Stock of {} is low", item);
    }

    @Override
    void payment(Throwable failure) {
      log.fatal("Payment failed", failure);
    }

    @Override
    void disabled() {
      log.debug("Hidden {}", log.isErrorEnabled());
    }
  }

  /** Has no placeholders. */
  public static final class Log4j1 extends Calls {
    private final org.apache.log4j.Logger log;

    public Log4j1(String name) {
      log = org.apache.log4j.Logger.getLogger(name);
    }

    @Override
    void order(int number) {
      log.info("Order shipped");
    }

    @Override
    void plain(String text) {
      log.info(text);
    }

    @Override
    void stock(Object item) {
      // Its layout would lose the line that it is making if the object logged from within it.
      log.warn(List.of(item.toString()));
    }

    @Override
    void payment(Throwable failure) {
      log.fatal("Payment failed", failure);
    }

    @Override
    void disabled() {
      log.debug("Hidden");
    }
  }

  public static class Platform extends Calls {
    private final System.Logger log;

    public Platform(String name) {
      log = System.getLogger(name);
    }

    @Override
    void order(int number) {
      log.log(System.Logger.Level.INFO, "Order {0} shipped", number);
    }

    @Override
    void plain(String text) {
      log.log(System.Logger.Level.INFO, text);
    }

    @Override
    void stock(Object item) {
      log.log(System.Logger.Level.WARNING, "Stock of {0} is low", item);
    }

    @Override
    void payment(Throwable failure) {
      log.log(System.Logger.Level.ERROR, "Payment failed", failure);
    }

    @Override
    void disabled() {
      log.log(System.Logger.Level.DEBUG, "Hidden {0}", 1);
    }
  }

  public static final class Jboss extends Calls {
    private final org.jboss.logging.Logger log;

    public Jboss(String name) {
      log = org.jboss.logging.Logger.getLogger(name);
    }

    @Override
    void order(int number) {
      log.infof("Order %s shipped", number);
    }

    @Override
    void plain(String text) {
      log.info(text);
    }

    @Override
    void stock(Object item) {
      log.warnv("Stock of {0} is low", item);
    }

    @Override
    void payment(Throwable failure) {
      log.fatal("Payment failed", failure);
    }

    @Override
    void disabled() {
      log.debugf("Hidden %s", 1);
    }
  }

  public static class Jul extends Calls {
    final java.util.logging.Logger log;

    public Jul(String name) {
      log = java.util.logging.Logger.getLogger(name);
    }

    @Override
    void order(int number) {
      log.log(Level.INFO, "Order {0} shipped", number);
    }

    @Override
    void plain(String text) {
      log.logp(Level.INFO, "Shop", "pack", text);
    }

    @Override
    void stock(Object item) {
      log.log(Level.WARNING, "Stock of {0} is low", item);
    }

    @Override
    void payment(Throwable failure) {
      log.log(Level.SEVERE, "Payment failed", failure);
    }

    @Override
    void disabled() {
      LogRecord direct = new LogRecord(Level.FINE, "Hidden");
      direct.setLoggerName(log.getName());
      log.log(direct);
    }
  }

  /** JUL lets everything through, as it usually does under a bridge. */
  public static class JulAndSlf4j extends Jul {
    public JulAndSlf4j(String name) {
      super(name);
      log.setLevel(Level.ALL);
      if (log.getHandlers().length == 0) {
        log.addHandler(new SLF4JBridgeHandler());
      }
    }
  }

  public static final class JulToSlf4j extends JulAndSlf4j {
    public JulToSlf4j(String name) {
      super(name);
      log.setUseParentHandlers(false);
    }
  }

  public static final class JulToLog4j2 extends Jul {
    public JulToLog4j2(String name) {
      super(name);
      log.setLevel(Level.ALL);
      log.setUseParentHandlers(false);
      log.addHandler(new Log4jBridgeHandler());
    }
  }

  public static final class PlatformToLog4j2 extends Platform {
    /** JUL forgets a logger, and its handlers, that nobody holds. */
    final Jul bridged;

    public PlatformToLog4j2(String name) {
      super(name);
      bridged = new JulToLog4j2(name);
    }
  }
}
