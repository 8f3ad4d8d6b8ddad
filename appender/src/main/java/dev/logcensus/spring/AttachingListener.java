package dev.logcensus.spring;

import dev.logcensus.internal.appender.HostSettings;
import dev.logcensus.internal.lifecycle.Census;
import org.apache.commons.logging.LogFactory;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.event.ApplicationEnvironmentPreparedEvent;
import org.springframework.boot.context.logging.LoggingApplicationListener;
import org.springframework.context.ApplicationListener;
import org.springframework.core.Ordered;
import org.springframework.util.ClassUtils;

/**
 * Adds a census appender to the root logger as soon as Spring Boot has set up logging. Boot's own
 * configuration is left as it is, so every {@code logging.*} property keeps its effect.
 */
public final class AttachingListener
    implements ApplicationListener<ApplicationEnvironmentPreparedEvent>, Ordered {
  /* These are static because logging outlives an application: tests, DevTools and Spring Cloud run
   * several against one logging context. */
  private static @Nullable RootAttachment attachment;
  private static HostSettings attachedWith = HostSettings.DEFAULT;

  /** Spring Boot calls this. */
  public AttachingListener() {}

  @Override
  public int getOrder() {
    return LoggingApplicationListener.DEFAULT_ORDER + 1;
  }

  @Override
  public void onApplicationEvent(ApplicationEnvironmentPreparedEvent event) {
    try {
      apply(PropertiesListener.read(event.getEnvironment(), AttachingListener::warn));
    } catch (RuntimeException | LinkageError failure) {
      warn("logcensus could not start: " + failure);
    }
  }

  private static synchronized void apply(HostSettings settings) {
    if (attachment != null && !(attachment.isCurrent() && settings.equals(attachedWith))) {
      attachment.close();
      attachment = null;
    }
    if (!settings.enabled()) {
      Census.get().stopIfUnused();
    } else if (attachment == null) {
      attachment = attach();
      attachedWith = settings;
    }
  }

  /** Prefers Logback, as Boot does. Null if the application logs through neither framework. */
  private static @Nullable RootAttachment attach() {
    RootAttachment logback =
        isPresent("ch.qos.logback.classic.LoggerContext") ? LogbackAttachment.open() : null;
    return logback == null && isPresent("org.apache.logging.log4j.core.LoggerContext")
        ? Log4jAttachment.open()
        : logback;
  }

  private static boolean isPresent(String className) {
    return ClassUtils.isPresent(className, AttachingListener.class.getClassLoader());
  }

  private static void warn(String problem) {
    LogFactory.getLog(AttachingListener.class).warn(problem);
  }
}
