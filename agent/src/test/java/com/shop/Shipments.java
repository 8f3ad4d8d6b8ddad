package com.shop;

import java.io.IOException;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.logging.Level;
import java.util.logging.LogRecord;
import org.apache.juli.logging.LogFactory;

/** Logs the same five statements through any API. Each has a first word of its own. */
public abstract class Shipments implements Callable<Object> {
  public static final int ORDERS = 600;
  public static final Map<String, Integer> EVENTS =
      Map.of("Order", ORDERS, "Crate", 300, "Größe", 200, "Manifest", 60, "Payment", 20);

  private static final String MANIFEST = "{\"sku\":\"A-17\",\"count\":3},".repeat(30);

  private record Crate(int number, String owner) {}

  abstract void info(String text);

  abstract void error(String text, Throwable thrown);

  void order(int number, Object crate) {
    info("Order " + number + " left in " + crate);
  }

  void setUser(String user) {}

  @Override
  public final Object call() {
    for (int i = 0; i < ORDERS; i++) {
      setUser("customer-" + i);
      order(i, new Crate(i, "Ann"));
      if (i % 2 == 0) {
        info("Crate " + i + " is here");
      }
      if (i % 3 == 0) {
        info("Größe des Pakets 包裹 ist " + i);
      }
      if (i % 10 == 0) {
        info("Manifest of today follows: " + MANIFEST + i);
      }
      if (i % 30 == 0) {
        error("Payment " + i + " failed", failure(i, 8));
      }
    }
    return "done";
  }

  /** The trace is deep enough to be clearly longer than a note in its place. */
  private static Throwable failure(int number, int depth) {
    return depth > 0
        ? failure(number, depth - 1)
        : new IllegalStateException("No money", new IOException("Bank " + number));
  }

  public static final class Slf4j extends Shipments {
    private final org.slf4j.Logger log;

    public Slf4j(String name) {
      log = org.slf4j.LoggerFactory.getLogger(name);
    }

    @Override
    void info(String text) {
      log.info(text);
    }

    @Override
    void error(String text, Throwable thrown) {
      log.error(text, thrown);
    }

    @Override
    void order(int number, Object crate) {
      log.info("Order {} left in {}", number, crate);
    }

    @Override
    void setUser(String user) {
      org.slf4j.MDC.put("user", user);
    }
  }

  public static final class Log4j2 extends Shipments {
    private final org.apache.logging.log4j.Logger log;

    public Log4j2(String name) {
      log = org.apache.logging.log4j.LogManager.getLogger(name);
    }

    @Override
    void info(String text) {
      log.info(text);
    }

    @Override
    void error(String text, Throwable thrown) {
      log.error(text, thrown);
    }

    @Override
    void order(int number, Object crate) {
      log.info("Order {} left in {}", number, crate);
    }

    @Override
    void setUser(String user) {
      org.apache.logging.log4j.ThreadContext.put("user", user);
    }
  }

  /** As Hibernate logs. */
  public static final class JbossLogging extends Shipments {
    private final org.jboss.logging.Logger log;

    public JbossLogging(String name) {
      log = org.jboss.logging.Logger.getLogger(name);
    }

    @Override
    void info(String text) {
      log.info(text);
    }

    @Override
    void error(String text, Throwable thrown) {
      log.error(text, thrown);
    }
  }

  /** Tomcat's own facade for java.util.logging. */
  public static final class Juli extends Shipments {
    private final org.apache.juli.logging.Log log;

    public Juli(String name) {
      log = LogFactory.getLog(name);
    }

    @Override
    void info(String text) {
      log.info(text);
    }

    @Override
    void error(String text, Throwable thrown) {
      log.error(text, thrown);
    }
  }

  /** Hands java.util.logging records of its own making. */
  public static final class Records extends Shipments {
    private final java.util.logging.Logger log;

    public Records(String name) {
      log = java.util.logging.Logger.getLogger(name);
    }

    @Override
    void info(String text) {
      log.log(new LogRecord(Level.INFO, text));
    }

    @Override
    void error(String text, Throwable thrown) {
      log.log(Level.SEVERE, text, thrown);
    }
  }

  public static final class Log4j1 extends Shipments {
    private final org.apache.log4j.Logger log;

    public Log4j1(String name) {
      log = org.apache.log4j.Logger.getLogger(name);
    }

    @Override
    void info(String text) {
      log.info(text);
    }

    @Override
    void error(String text, Throwable thrown) {
      log.error(text, thrown);
    }
  }

  /** Sends java.util.logging to SLF4J alone, as Spring Boot does. */
  public record BridgeJul(String unused) implements Callable<Object> {
    @Override
    public Object call() {
      org.slf4j.bridge.SLF4JBridgeHandler.removeHandlersForRootLogger();
      org.slf4j.bridge.SLF4JBridgeHandler.install();
      return "done";
    }
  }
}
