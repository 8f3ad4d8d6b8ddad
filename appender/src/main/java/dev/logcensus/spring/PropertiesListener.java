package dev.logcensus.spring;

import dev.logcensus.internal.appender.HostSettings;
import dev.logcensus.internal.storage.ProcessIdentity;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.event.ApplicationEnvironmentPreparedEvent;
import org.springframework.boot.context.logging.LoggingApplicationListener;
import org.springframework.context.ApplicationListener;
import org.springframework.core.Ordered;
import org.springframework.core.env.Environment;

/**
 * Reads the {@code logcensus.*} properties just before Spring Boot sets up logging, so that they
 * also apply to a census appender that the application's logging configuration declares.
 */
public final class PropertiesListener
    implements ApplicationListener<ApplicationEnvironmentPreparedEvent>, Ordered {
  /** Spring Boot calls this. */
  public PropertiesListener() {}

  @Override
  public int getOrder() {
    return LoggingApplicationListener.DEFAULT_ORDER - 1;
  }

  @Override
  public void onApplicationEvent(ApplicationEnvironmentPreparedEvent event) {
    // Logging is not set up yet, so AttachingListener reports the problems.
    HostSettings.use(read(event.getEnvironment(), problem -> {}));
    ProcessIdentity.nameApplication(
        property(event.getEnvironment(), "spring.application.name", String.class, problem -> {}));
  }

  /** A property that cannot be read is reported, and keeps its default. */
  static HostSettings read(Environment environment, Consumer<String> problems) {
    Boolean enabled = property(environment, "logcensus.enabled", Boolean.class, problems);
    String rules = property(environment, "logcensus.rules", String.class, problems);
    return new HostSettings(enabled == null || enabled, rules);
  }

  private static <T> @Nullable T property(
      Environment environment, String name, Class<T> type, Consumer<String> problems) {
    try {
      return environment.getProperty(name, type);
    } catch (RuntimeException e) {
      Throwable cause = Objects.requireNonNullElse(e.getCause(), e);
      problems.accept("logcensus ignores the property " + name + ": " + cause.getMessage());
      return null;
    }
  }
}
