package dev.logcensus.logback;

import ch.qos.logback.classic.Level;
import ch.qos.logback.classic.Logger;
import ch.qos.logback.classic.LoggerContext;
import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.classic.spi.LoggerContextListener;
import dev.logcensus.Census;
import dev.logcensus.appender.Coverage;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.jspecify.annotations.Nullable;

/** Follows one Logback context through its configurations, to its end. */
final class ContextWatch implements LoggerContextListener {
  private final LogbackTree tree;
  private final Queue<CensusAppender> started = new ConcurrentLinkedQueue<>();
  private volatile @Nullable Settling settling;

  private ContextWatch(LoggerContext context) {
    tree = new LogbackTree(context);
  }

  static synchronized ContextWatch of(LoggerContext context) {
    for (LoggerContextListener listener : context.getCopyOfListenerList()) {
      if (listener instanceof ContextWatch watch) {
        return watch;
      }
    }
    ContextWatch watch = new ContextWatch(context);
    context.addListener(watch);
    return watch;
  }

  /** The coverage of the configuration that is being made. */
  synchronized Coverage<Logger, ILoggingEvent> coverage() {
    Settling current = settling;
    if (current == null) {
      current = new Settling(tree, new Coverage<>(tree, CensusAppender::count));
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
    Settling current = settling;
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
    Settling current = settling;
    if (current != null) {
      current.begin();
    }
  }
}
