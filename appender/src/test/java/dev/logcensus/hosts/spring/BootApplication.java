package dev.logcensus.hosts.spring;

import dev.logcensus.LogCensus;
import dev.logcensus.RankBy;
import dev.logcensus.TimeWindow;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.logging.LogFile;
import org.springframework.boot.logging.LoggingInitializationContext;
import org.springframework.boot.logging.LoggingSystem;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.core.env.ConfigurableEnvironment;

/** Logs through all the ways in which Spring Boot sets up logging again, then prints its census. */
public final class BootApplication {
  private static final Logger log = LoggerFactory.getLogger("shop");

  public static void main(String[] arguments) throws Exception {
    try (ConfigurableApplicationContext first =
        SpringApplication.run(BootApplication.class, arguments)) {
      step();
      reinitialize(first.getEnvironment());
      step();
      reinitialize(first.getEnvironment());
      step();
      SpringApplication.run(BootApplication.class, arguments).close();
      step();
    }
    // As after a restart by DevTools, or in the next test.
    SpringApplication.run(BootApplication.class, arguments).close();
    step();

    var ranking = LogCensus.top(TimeWindow.ALL, RankBy.EVENTS, 100);
    System.out.println(
        "census: counting " + LogCensus.isCounting() + ", events " + ranking.events());
    ranking
        .rows()
        .forEach(
            row ->
                System.out.println(
                    "census: " + row.statement() + " " + row.events() + " " + row.weight()));
    LoggingSystem.get(BootApplication.class.getClassLoader()).getShutdownHandler().run();
    System.out.println("census: after the end " + LogCensus.isCounting());
  }

  private static void step() {
    log.debug("Step {}", 1);
    log.warn("Late {}", 2);
  }

  /** As Spring Cloud does once it has fetched remote properties. */
  private static void reinitialize(ConfigurableEnvironment environment) {
    LoggingSystem system = LoggingSystem.get(BootApplication.class.getClassLoader());
    system.cleanUp();
    system.beforeInitialize();
    system.initialize(
        new LoggingInitializationContext(environment),
        environment.getProperty("logging.config"),
        LogFile.get(environment));
    system.setLogLevel("shop", org.springframework.boot.logging.LogLevel.DEBUG);
  }
}
