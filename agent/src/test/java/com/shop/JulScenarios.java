package com.shop;

import java.util.ResourceBundle;
import java.util.concurrent.Callable;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.logging.Handler;
import java.util.logging.Level;
import java.util.logging.LogManager;
import java.util.logging.LogRecord;
import java.util.logging.Logger;
import java.util.logging.SimpleFormatter;

/** What only java.util.logging has. */
public final class JulScenarios {
  private JulScenarios() {}

  /** Has the root logger print as the other frameworks do, from this level. */
  public record Print(String level) implements Callable<Object> {
    @Override
    public Object call() {
      Logger root = Logger.getLogger("");
      for (Handler handler : root.getHandlers()) {
        root.removeHandler(handler);
      }
      Handler printer = new Printer();
      printer.setLevel(Level.parse(level));
      root.setLevel(Level.parse(level));
      root.addHandler(printer);
      return LogManager.getLogManager().getClass().getName();
    }
  }

  /** Logs by a resource bundle's key. */
  public record Bundle(String name) implements Callable<Object> {
    @Override
    public Object call() {
      ResourceBundle bundle = ResourceBundle.getBundle("hosts.messages");
      for (String user : new String[] {"ann", "bob", "eve"}) {
        Logger.getLogger(name).logrb(Level.INFO, bundle, "user.joined", user);
      }
      return "done";
    }
  }

  /** Logs 100 messages of 505 bytes, and answers how often their argument was turned into text. */
  public record LargeObjects(String name) implements Callable<Object> {
    @Override
    public Object call() {
      AtomicInteger calls = new AtomicInteger();
      Object cart =
          new Object() {
            @Override
            public String toString() {
              calls.incrementAndGet();
              return "x".repeat(500);
            }
          };
      for (int i = 0; i < 100; i++) {
        Logger.getLogger(name).log(Level.INFO, "Cart {0}", cart);
      }
      return calls;
    }
  }

  public static final class OwnManager extends LogManager {}

  private static final class Printer extends Handler {
    @Override
    public void publish(LogRecord event) {
      int number = event.getLevel().intValue();
      if (isLoggable(event)) {
        String level =
            number >= 1000 ? "ERROR" : number >= 900 ? "WARN" : number >= 700 ? "INFO" : "DEBUG";
        String text = new SimpleFormatter().formatMessage(event);
        System.out.println("OUT " + level + " " + event.getLoggerName() + " " + text);
      }
    }

    @Override
    public void flush() {}

    @Override
    public void close() {}
  }
}
