package dev.logcensus.spring;

import dev.logcensus.log4j2.CensusAppender;
import java.beans.PropertyChangeEvent;
import java.beans.PropertyChangeListener;
import org.apache.logging.log4j.LogManager;
import org.apache.logging.log4j.core.Appender;
import org.apache.logging.log4j.core.LoggerContext;
import org.apache.logging.log4j.core.config.AbstractConfiguration;
import org.apache.logging.log4j.core.config.Configuration;
import org.apache.logging.log4j.status.StatusLogger;
import org.jspecify.annotations.Nullable;

/**
 * Keeps a census appender on Log4j 2's root logger in a Spring Boot application. Log4j announces a
 * new configuration before it stops the old one and its appenders, so the census runs on.
 */
final class Log4jAttachment implements RootAttachment, PropertyChangeListener {
  private final LoggerContext context;

  private Log4jAttachment(LoggerContext context) {
    this.context = context;
  }

  /** Null if Log4j's API is bound to something else. */
  static @Nullable RootAttachment open() {
    if (!(LogManager.getContext(false) instanceof LoggerContext context)) {
      return null;
    }
    Log4jAttachment attachment = new Log4jAttachment(context);
    attachment.attach();
    context.addPropertyChangeListener(attachment);
    return attachment;
  }

  @Override
  public boolean isCurrent() {
    return context.equals(LogManager.getContext(false));
  }

  @Override
  public void close() {
    context.removePropertyChangeListener(this);
    if (context.getConfiguration() instanceof AbstractConfiguration configuration) {
      configuration.removeAppender(APPENDER_NAME);
      context.updateLoggers();
    }
  }

  @Override
  public void propertyChange(PropertyChangeEvent change) {
    try {
      attach();
    } catch (RuntimeException | LinkageError failure) {
      StatusLogger.getLogger().error("logcensus could not start", failure);
    }
  }

  private void attach() {
    Configuration configuration = context.getConfiguration();
    if (context.isStopping()
        || context.isStopped()
        || configuration.getAppenders().values().stream()
            .anyMatch(CensusAppender.class::isInstance)) {
      return;
    }
    Appender added = CensusAppender.create(APPENDER_NAME, null, null, configuration);
    // If two threads race, the configuration keeps the first one's appender, and later stops it.
    configuration.addAppender(added);
    if (added.equals(configuration.getAppender(APPENDER_NAME))) {
      added.start();
      configuration.getRootLogger().addAppender(added, null, null);
      context.updateLoggers();
    }
  }
}
