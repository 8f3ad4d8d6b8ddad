package dev.logcensus.logback;

import ch.qos.logback.classic.Level;
import ch.qos.logback.classic.Logger;
import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.classic.turbo.TurboFilter;
import ch.qos.logback.core.spi.FilterReply;
import dev.logcensus.internal.appender.LoggerCoverage;
import dev.logcensus.internal.lifecycle.Census;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import org.slf4j.Marker;

/**
 * Makes sure that {@link LoggerCoverage} is correct before the first event of a new configuration.
 * Logback starts an appender before it sets up the loggers, and not every version says when it is
 * done. So, for about a second, this turbo filter checks each logger that is about to log. Then it
 * removes itself, and costs nothing.
 */
final class StartupTurboFilter extends TurboFilter {
  private static final int QUIET_POLLS = 3;
  private static final int POLLS_WHILE_UNATTACHED = 60;
  private static final int MAX_CHECKED = 10_000;

  private record Checked(List<Logger> chain, int state) {}

  private final LogbackTree tree;
  private final LoggerCoverage<Logger, ILoggingEvent> coverage;
  private final Map<Logger, Checked> checked = new ConcurrentHashMap<>();
  private int polls;

  StartupTurboFilter(LogbackTree tree, LoggerCoverage<Logger, ILoggingEvent> coverage) {
    this.tree = tree;
    this.coverage = coverage;
    setContext(tree.context());
    setName("logcensus");
  }

  LoggerCoverage<Logger, ILoggingEvent> coverage() {
    return coverage;
  }

  synchronized void begin() {
    polls = 0;
    checked.clear();
    start();
    List<TurboFilter> filters = tree.context().getTurboFilterList();
    if (!filters.contains(this)) {
      // It goes first, because a filter that accepts a call hides it from those behind.
      filters.add(0, this);
    }
  }

  void poll() {
    if (!isStarted()) {
      coverage.poll();
      return;
    }
    coverage.update();
    endIfQuiet();
  }

  private synchronized void endIfQuiet() {
    if (++polls >= (coverage.isAttached() ? QUIET_POLLS : POLLS_WHILE_UNATTACHED)) {
      tree.context().getTurboFilterList().remove(this);
      stop();
      checked.clear();
    }
  }

  @Override
  public FilterReply decide(
      @Nullable Marker marker,
      Logger logger,
      @Nullable Level level,
      @Nullable String format,
      Object @Nullable [] arguments,
      @Nullable Throwable thrown) {
    try {
      if (level != null && level.isGreaterOrEqual(logger.getEffectiveLevel())) {
        check(logger);
      }
    } catch (Throwable fault) {
      Census.get().capture().failed(fault);
    }
    return FilterReply.NEUTRAL;
  }

  private void check(Logger logger) {
    Checked last = checked.get(logger);
    List<Logger> chain = last == null ? tree.chain(logger) : last.chain;
    // Each step of a configuration file adds a status message.
    int state = tree.context().getStatusManager().getCount();
    for (int i = 0; i < chain.size(); i++) {
      state = 3 * state + (chain.get(i).isAdditive() ? 1 : 0);
      state = 31 * state + tree.appenders(chain.get(i)).size();
    }
    if (last == null || last.state != state) {
      coverage.check(chain);
      if (checked.size() < MAX_CHECKED) {
        checked.put(logger, new Checked(chain, state));
      }
    }
  }
}
