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

/** Follows one Logback context through its configurations, to its end. */
final class ContextListener implements LoggerContextListener {
  private final LogbackTree tree;
  private final Queue<CensusAppender> started = new ConcurrentLinkedQueue<>();
  private volatile @Nullable StartupTurboFilter settling;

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

  /** The coverage of the configuration that is being made. */
  synchronized LoggerCoverage<Logger, ILoggingEvent> coverage() {
    StartupTurboFilter current = settling;
    if (current == null) {
      current =
          new StartupTurboFilter(
              tree, new LoggerCoverage<>(tree, new LogbackMeter(tree.context())));
      settling = current;
    }
    current.begin();
    return current.coverage();
  }

  /** A reset stops only the appenders that are attached, and any other would keep our thread. */
  void stopOnReset(CensusAppender appender) {
    started.removeIf(earlier -> !earlier.isStarted());
    started.add(appender);
  }

  void poll() {
    StartupTurboFilter current = settling;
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
    // The reset has taken our stand-ins with it.
    settling = null;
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
    StartupTurboFilter current = settling;
    if (current != null) {
      current.begin();
    }
  }
}
