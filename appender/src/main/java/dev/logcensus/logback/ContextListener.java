package dev.logcensus.logback;

import ch.qos.logback.classic.Level;
import ch.qos.logback.classic.Logger;
import ch.qos.logback.classic.LoggerContext;
import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.classic.spi.LoggerContextListener;
import dev.logcensus.internal.appender.LoggerCoverage;
import dev.logcensus.internal.lifecycle.Census;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.jspecify.annotations.Nullable;

/**
 * Listens to one Logback context. It sets up {@link LoggerCoverage} for each new configuration, and
 * stops the census when the context stops.
 */
final class ContextListener implements LoggerContextListener {
  private final LogbackTree tree;
  private final Queue<CensusAppender> started = new ConcurrentLinkedQueue<>();
  private volatile @Nullable StartupTurboFilter startupFilter;

  private ContextListener(LoggerContext context) {
    tree = new LogbackTree(context);
  }

  static synchronized ContextListener of(LoggerContext context) {
    for (LoggerContextListener listener : context.getCopyOfListenerList()) {
      if (listener instanceof ContextListener watch) {
        return watch;
      }
    }
    ContextListener watch = new ContextListener(context);
    context.addListener(watch);
    return watch;
  }

  /** Returns the coverage of the configuration that is being made. */
  synchronized LoggerCoverage<Logger, ILoggingEvent> coverage() {
    StartupTurboFilter current = startupFilter;
    if (current == null) {
      current =
          new StartupTurboFilter(
              tree, new LoggerCoverage<>(tree, new LogbackMeter(tree.context())));
      startupFilter = current;
    }
    current.begin();
    return current.coverage();
  }

  /**
   * Stops the appender at the next reset. Logback stops only attached appenders, and any other
   * would keep our thread running.
   */
  void stopOnReset(CensusAppender appender) {
    started.removeIf(earlier -> !earlier.isStarted());
    started.add(appender);
  }

  void poll() {
    StartupTurboFilter current = startupFilter;
    if (current != null) {
      current.poll();
    }
  }

  @Override
  public boolean isResetResistant() {
    return true;
  }

  @Override
  public void onStart(LoggerContext context) {}

  @Override
  public void onReset(LoggerContext context) {
    // The reset has removed the appenders that we added to non-additive loggers.
    startupFilter = null;
    for (CensusAppender next = started.poll(); next != null; next = started.poll()) {
      next.stop();
    }
  }

  @Override
  public void onStop(LoggerContext context) {
    Census.get().stopIfUnused();
  }

  @Override
  public void onLevelChange(Logger logger, Level level) {
    // Code that sets a level is often in the middle of setting up a logger.
    StartupTurboFilter current = startupFilter;
    if (current != null) {
      current.begin();
    }
  }
}
