package com.shop;

import ch.qos.logback.classic.LoggerContext;
import java.util.concurrent.Callable;
import org.apache.logging.log4j.LogManager;
import org.apache.logging.log4j.core.config.Configurator;
import org.slf4j.LoggerFactory;

/** Shuts a logging framework down, as a batch job does before it exits. */
public final class Shutdowns {
  private Shutdowns() {}

  public record Logback(String unused) implements Callable<Object> {
    @Override
    public Object call() {
      ((LoggerContext) LoggerFactory.getILoggerFactory()).stop();
      return "done";
    }
  }

  public record Log4j2(String unused) implements Callable<Object> {
    @Override
    public Object call() {
      // The last line must find the new configuration, although its statement has not fired since.
      Configurator.reconfigure();
      LogManager.shutdown();
      return "done";
    }
  }
}
