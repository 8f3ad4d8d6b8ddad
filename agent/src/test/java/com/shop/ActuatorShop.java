package com.shop;

import io.micrometer.core.instrument.Meter;
import io.micrometer.core.instrument.MeterRegistry;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import org.apache.logging.log4j.LogManager;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.slf4j.spi.LocationAwareLogger;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.actuate.logging.LoggersEndpoint;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.boot.logging.LogLevel;
import org.springframework.context.ApplicationContext;

/**
 * A Spring Boot application with the actuator, which becomes a {@link Host} once it has started.
 */
@EnableAutoConfiguration
public class ActuatorShop {
  private static ApplicationContext context;

  public static void main(String[] arguments) throws Exception {
    context = SpringApplication.run(ActuatorShop.class, arguments);
    Host.main(arguments);
  }

  /** Logs while the endpoint changes the level, and returns Micrometer's counts by level. */
  public static final class ChangeLevels implements Callable<Object> {
    private final String logger;

    public ChangeLevels(String logger) {
      this.logger = logger;
    }

    @Override
    public Object call() {
      logAtEachLevel();
      for (LogLevel level : new LogLevel[] {LogLevel.DEBUG, LogLevel.WARN, null}) {
        context.getBean(LoggersEndpoint.class).configureLogLevel(logger, level);
        logAtEachLevel();
      }
      Map<String, Double> counts = new TreeMap<>();
      for (Meter meter : context.getBean(MeterRegistry.class).getMeters()) {
        Meter.Id id = meter.getId();
        if (id.getName().matches("(logback|log4j2)\\.events")) {
          counts.put(id.getTag("level"), meter.measure().iterator().next().getValue());
        }
      }
      return counts;
    }

    private void logAtEachLevel() {
      Logger slf4j = LoggerFactory.getLogger(logger);
      org.apache.logging.log4j.Logger log4j = LogManager.getLogger(logger);
      for (int i = 0; i < 3; i++) {
        int order = i;
        slf4j.trace("Entered {}", order);
        slf4j.debug("Looked up {}", order);
        slf4j.info("Packed " + order + " boxes");
        slf4j.warn("Debugging is {}", slf4j.isDebugEnabled());
        slf4j.atDebug().addArgument(() -> order).log("Weighed {}");
        slf4j.atError().addArgument(() -> order).log("Lost {}");
        log4j.debug(() -> "Priced " + order);
        log4j.info("Shipped {}", order);
        log4j.atWarn().log("Late {}", order);
      }
    }
  }

  /** Logs three kinds of call. The argument is a prefix for the loggers, a space and a count. */
  public static final class Flood implements Callable<Object> {
    private final String prefix;
    private final int count;

    public Flood(String argument) {
      prefix = argument.substring(0, argument.indexOf(' '));
      count = Integer.parseInt(argument.substring(prefix.length() + 1));
    }

    @Override
    public Object call() {
      Facade facade = new Facade((LocationAwareLogger) LoggerFactory.getLogger(prefix + ".facade"));
      for (int i = 0; i < count; i++) {
        int order = i;
        LogManager.getLogger(prefix + ".format").info("Order {} shipped", order);
        LogManager.getLogger(prefix + ".lambda").info(() -> "Order " + order + " packed");
        facade.info("Order " + order + " paid");
      }
      return "done";
    }
  }

  private record Facade(LocationAwareLogger log) {
    void info(String message) {
      log.log(null, Facade.class.getName(), LocationAwareLogger.INFO_INT, message, null, null);
    }
  }
}
