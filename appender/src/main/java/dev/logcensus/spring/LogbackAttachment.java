package dev.logcensus.spring;

import ch.qos.logback.classic.Level;
import ch.qos.logback.classic.Logger;
import ch.qos.logback.classic.LoggerContext;
import ch.qos.logback.classic.spi.LoggerContextListener;
import ch.qos.logback.core.spi.LifeCycle;
import dev.logcensus.internal.appender.AppenderRegistration;
import dev.logcensus.internal.lifecycle.Census;
import dev.logcensus.logback.CensusAppender;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/**
 * Keeps a census appender on Logback's root logger in a Spring Boot application. Logback drops all
 * appenders at each reset, so this adds a new one each time.
 */
final class LogbackAttachment implements RootAttachment, LoggerContextListener {
  private final LoggerContext context;
  private final AtomicReference<@Nullable CensusAppender> appender = new AtomicReference<>();
  private volatile boolean closed;

  private LogbackAttachment(LoggerContext context) {
    this.context = context;
  }

  /** Null if SLF4J is bound to something else. */
  static @Nullable RootAttachment open() {
    if (!(LoggerFactory.getILoggerFactory() instanceof LoggerContext context)) {
      return null;
    }
    LogbackAttachment attachment = new LogbackAttachment(context);
    attachment.follow();
    return attachment;
  }

  @Override
  public boolean isCurrent() {
    return context.equals(LoggerFactory.getILoggerFactory())
        && context.getCopyOfListenerList().contains(this);
  }

  @Override
  public void close() {
    closed = true;
    context.removeListener(this);
    detach();
  }

  @Override
  public boolean isResetResistant() {
    return true;
  }

  @Override
  public void onStart(LoggerContext started) {}

  @Override
  public void onLevelChange(Logger logger, Level level) {}

  @Override
  public void onReset(LoggerContext reset) {
    attach();
  }

  /**
   * A stop removes every listener, and is either the end or the first half of Boot's way to
   * reconfigure: stop, then reset. Only in the second case does Logback stop the component that is
   * registered here, and so we follow the context again.
   */
  @Override
  public void onStop(LoggerContext stopped) {
    detach();
    Census.get().stopIfUnused();
    context.register(new OnNextReset());
  }

  /**
   * Attaches the appender and then adds this listener. A starting appender adds a listener that
   * stops it at a reset, and that listener must run before this one attaches the next appender.
   */
  private void follow() {
    attach();
    context.addListener(this);
  }

  private void attach() {
    detach();
    if (AppenderRegistration.anyOpen()) {
      return;
    }
    CensusAppender added = new CensusAppender();
    added.setName(APPENDER_NAME);
    added.setContext(context);
    added.start();
    if (added.isStarted()) {
      appender.set(added);
      context.getLogger(Logger.ROOT_LOGGER_NAME).addAppender(added);
      // After a reset, the configuration file is yet to be read, and may declare an appender.
      AppenderRegistration.onNextJoin(this::detach);
    }
  }

  private void detach() {
    CensusAppender removed = appender.getAndSet(null);
    if (removed != null) {
      AppenderRegistration.onNextJoin(null);
      context.getLogger(Logger.ROOT_LOGGER_NAME).detachAppender(removed);
      removed.stop();
    }
  }

  private final class OnNextReset implements LifeCycle {
    @Override
    public void start() {}

    @Override
    public boolean isStarted() {
      return !closed;
    }

    @Override
    public void stop() {
      follow();
    }
  }
}
