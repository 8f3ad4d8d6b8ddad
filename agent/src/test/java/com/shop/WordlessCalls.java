package com.shop;

import java.util.concurrent.Callable;
import org.apache.logging.log4j.LogManager;
import org.apache.logging.log4j.message.StringMapMessage;
import org.slf4j.LoggerFactory;

/** Calls whose message is missing or is no String. The constructors take the logger's name. */
public final class WordlessCalls {
  public static final int EACH = 10;

  private WordlessCalls() {}

  public record Slf4j(String name) implements Callable<Object> {
    @Override
    public Object call() {
      var log = LoggerFactory.getLogger(name);
      for (int i = 0; i < EACH; i++) {
        Exception silent = new NullPointerException();
        log.error(silent.getMessage(), silent);
        log.warn("", silent);
        log.info("{}", "The disk is nearly full");
      }
      return 3 * EACH;
    }
  }

  public record Log4j2(String name) implements Callable<Object> {
    @Override
    public Object call() {
      var log = LogManager.getLogger(name);
      for (int i = 0; i < EACH; i++) {
        Exception silent = new NullPointerException();
        log.error(silent.getMessage(), silent);
        log.error(new IllegalStateException("Closed"));
        StringBuilder waited = new StringBuilder("Waited for ");
        waited.append(i).append(" seconds");
        log.warn(waited);
        log.info(new StringMapMessage().with("order", i));
      }
      return 4 * EACH;
    }
  }
}
