package dev.logcensus.config.apps;

import java.io.IOException;
import org.slf4j.LoggerFactory;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.context.ConfigurableApplicationContext;

/** A Spring Boot application with no code for logcensus. */
@SpringBootApplication
@SuppressWarnings("PrivateConstructorForUtilityClass") // Spring makes an instance
public class BootApp {
  public static void main(String[] args) throws IOException {
    try (ConfigurableApplicationContext context = SpringApplication.run(BootApp.class, args)) {
      for (int order = 0; order < 500; order++) {
        LoggerFactory.getLogger("com.shop.payments").warn("Card declined for order {}", order);
      }
      System.out.println("ready on " + context.getEnvironment().getProperty("local.server.port"));
      System.in.read();
    }
  }
}
