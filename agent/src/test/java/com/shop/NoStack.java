package com.shop;

import java.util.concurrent.Callable;
import java.util.function.BiConsumer;
import java.util.logging.Level;
import java.util.logging.Logger;
import org.apache.logging.log4j.LogManager;
import org.slf4j.LoggerFactory;
import org.slf4j.bridge.SLF4JBridgeHandler;

/**
 * Logs to loggers that write nothing. The argument is an API and a place: {@code top}, or {@code
 * end} for every depth of a stack, from its very end upwards.
 */
public final class NoStack implements Callable<Object> {
  public static final int EVENTS = 3;

  @SuppressWarnings("StaticAssignmentOfThrowable") // making one takes stack too
  private static final Exception FAILURE = new IllegalStateException("Nobody is at home");

  private final BiConsumer<String, Object> log;
  private final boolean atEnd;

  public NoStack(String argument) {
    String[] words = argument.split(" ", -1);
    log = logger(words[0]);
    atEnd = words[1].equals("end");
  }

  @Override
  public Object call() throws InterruptedException {
    Thread thread = new Thread(null, atEnd ? this::descend : this::logEachKind, "deep", 256 << 10);
    thread.start();
    thread.join();
    return "done";
  }

  @SuppressWarnings("InfiniteRecursion")
  private void descend() {
    try {
      descend();
    } catch (StackOverflowError end) {
      // Climbs back one frame at a time.
    }
    try {
      logEachKind();
    } catch (StackOverflowError tooDeep) {
      // As any call would.
    } catch (IllegalStateException e) {
      // Log4j's own: an overflow as it counts its depth up still has it counted down.
      if (!e.getMessage().startsWith("Recursion depth became negative")) {
        throw e;
      }
    }
  }

  private void logEachKind() {
    log.accept("Sold {} {0}", 1);
    log.accept("Built ".concat(Integer.toString(2)), null);
    log.accept("Failed", FAILURE);
  }

  private static BiConsumer<String, Object> logger(String api) {
    return switch (api) {
      case "logback" -> logback();
      case "log4j2" -> log4j2();
      case "jul" -> jul(Logger.getLogger(api));
      case "bridged" -> bridged();
      default -> throw new IllegalArgumentException(api);
    };
  }

  private static BiConsumer<String, Object> jul(Logger logger) {
    logger.setUseParentHandlers(false);
    return (text, with) -> {
      if (with instanceof Throwable thrown) {
        logger.log(Level.WARNING, text, thrown);
      } else {
        logger.log(Level.WARNING, text, with);
      }
    };
  }

  private static BiConsumer<String, Object> logback() {
    return silenced("logback")::warn;
  }

  private static BiConsumer<String, Object> log4j2() {
    var logger = (org.apache.logging.log4j.core.Logger) LogManager.getLogger("log4j2");
    logger.setAdditive(false);
    return (text, with) -> logger.warn(text, with);
  }

  private static BiConsumer<String, Object> bridged() {
    silenced("bridged");
    Logger logger = Logger.getLogger("bridged");
    if (logger.getHandlers().length == 0) {
      logger.addHandler(new SLF4JBridgeHandler());
    }
    return jul(logger);
  }

  private static org.slf4j.Logger silenced(String name) {
    var logger = (ch.qos.logback.classic.Logger) LoggerFactory.getLogger(name);
    logger.setAdditive(false);
    return logger;
  }
}
