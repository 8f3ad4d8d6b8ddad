package dev.logcensus.log4j2;

import dev.logcensus.internal.capture.Capture;
import dev.logcensus.internal.lifecycle.Census;
import dev.logcensus.internal.limit.BlockingLog;
import dev.logcensus.internal.readers.Fields;
import dev.logcensus.internal.readers.Log4jNotices;
import dev.logcensus.internal.readers.Log4jReader;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import org.apache.logging.log4j.core.Filter;
import org.apache.logging.log4j.core.LogEvent;
import org.apache.logging.log4j.core.LoggerContext;
import org.apache.logging.log4j.core.async.AsyncLoggerConfig;
import org.apache.logging.log4j.core.config.Configuration;
import org.apache.logging.log4j.core.config.LoggerConfig;
import org.apache.logging.log4j.core.filter.AbstractFilter;
import org.apache.logging.log4j.core.filter.AbstractFilterable;
import org.apache.logging.log4j.core.filter.CompositeFilter;
import org.jspecify.annotations.Nullable;

/**
 * Puts the events of one Log4j configuration to their limits, by a filter on each of its loggers.
 * They are there only while a limit is set. A filter of the whole configuration will not do: Log4j
 * then runs the lambdas of disabled fluent calls.
 */
final class LimitFilters {
  private static final Capture CAPTURE = Census.get().capture();
  private static final int RECENT_NAMES = 4096;

  /** Null in a module that is closed to us. */
  private static final @Nullable Field FILTER = Fields.find(AbstractFilterable.class, "filter");

  /**
   * Whether an asynchronous logger asks its filter once for an event. Before Log4j 2.21 it asks
   * twice on the caller's thread and once on its own. That release also opened this method to it.
   */
  private static final boolean ASYNC_ASKS_ONCE =
      Arrays.stream(LoggerConfig.class.getDeclaredMethods())
          .anyMatch(
              it ->
                  it.getName().equals("processLogEvent") && !Modifier.isPrivate(it.getModifiers()));

  /** For those versions: the key of the event that was asked about once, and 1 if it was denied. */
  private static final ThreadLocal<long[]> FIRST_ANSWER =
      ThreadLocal.withInitial(() -> new long[2]);

  private static final Map<LoggerContext, Configuration> STOPPING = new ConcurrentHashMap<>();

  private record Owner(String name, LoggerConfig logger) {}

  private final class LimitFilter extends AbstractFilter {
    /** Null in a module that is closed to us. Not in the outer class, which Log4j 3 loads too. */
    private static final @Nullable Field INSIDE_ASYNC_LOGGER =
        Fields.find(AsyncLoggerConfig.class, "ASYNC_LOGGER_ENTERED");

    private final LoggerConfig logger;
    private final boolean isAskedAgain;

    LimitFilter(LoggerConfig logger) {
      this.logger = logger;
      this.isAskedAgain = logger instanceof AsyncLoggerConfig && !ASYNC_ASKS_ONCE;
    }

    @Override
    public Result filter(LogEvent event) {
      try {
        // The events of child loggers come here too, after their own appenders have had them.
        String name = event.getLoggerName();
        return name != null && logger.equals(ownerOf(name)) && suppresses(event)
            ? Result.DENY
            : Result.NEUTRAL;
      } catch (Throwable fault) {
        CAPTURE.failed(fault);
        return Result.NEUTRAL;
      }
    }

    boolean isInstalled() {
      Filter current = logger.getFilter();
      return current instanceof CompositeFilter all
          ? Arrays.asList(all.getFiltersArray()).contains(this)
          : equals(current);
    }

    private boolean suppresses(LogEvent event) {
      Log4jReader reader = Log4jReader.INSTANCE;
      if (!isAskedAgain || logger.getAppenders().isEmpty() || reader.isTraceOmitted(event)) {
        return isRefused(event);
      }
      if (Thread.currentThread().getName().contains("-AsyncLoggerConfig")) {
        return false;
      }
      long[] first = FIRST_ANSWER.get();
      long key = reader.key(event) + System.identityHashCode(event);
      if (first[0] == key) {
        first[0] = 0;
      } else {
        first[1] = isRefused(event) ? 1 : 0;
        first[0] = key;
      }
      return first[1] == 1;
    }

    @SuppressWarnings("ReferenceEquality") // whether the answer is a copy
    private boolean isRefused(LogEvent event) {
      LogEvent passed = Log4jReader.INSTANCE.limit(CAPTURE, logger, event, notices);
      if (passed != null && passed != event) {
        logInstead(passed);
      }
      return passed != event;
    }

    /**
     * A filter cannot hand on another event, so it logs the copy itself. An asynchronous logger
     * that is entered a second time would write on the caller's thread, so it is told that it was
     * not.
     */
    @SuppressWarnings("unchecked") // that is the field's type
    private void logInstead(LogEvent copy) {
      var inside =
          logger instanceof AsyncLoggerConfig
              ? (ThreadLocal<Boolean>) Fields.valueOf(INSIDE_ASYNC_LOGGER, logger)
              : null;
      if (inside == null) {
        logger.log(copy);
        return;
      }
      Boolean wasInside = inside.get();
      inside.set(false);
      try {
        logger.log(copy);
      } finally {
        inside.set(wasInside);
      }
    }
  }

  private final Configuration configuration;
  private final Map<LoggerConfig, LimitFilter> filters = new HashMap<>();
  private final BiFunction<LoggerConfig, LogEvent, Consumer<String>> notices = this::noticesFor;

  /** A cache of immutable entries, since the configuration's own search allocates. */
  private final @Nullable Owner[] owners = new Owner[RECENT_NAMES];

  LimitFilters(Configuration configuration) {
    this.configuration = configuration;
  }

  /** Leaves a filter on exactly these loggers, and says which calls can get past them, if any. */
  @Nullable String putOn(Collection<LoggerConfig> loggers) {
    // The application may have taken all filters off a logger.
    filters.values().removeIf(filter -> !filter.isInstalled());
    if (!filters.keySet().equals(new HashSet<>(loggers))) {
      filters.forEach(
          (logger, filter) -> {
            if (!loggers.contains(logger)) {
              logger.removeFilter(filter);
            }
          });
      filters.keySet().retainAll(loggers);
      loggers.forEach(logger -> filters.computeIfAbsent(logger, this::install));
      Arrays.fill(owners, null);
    }
    boolean comesLater =
        filters.entrySet().stream()
            .anyMatch(
                ours ->
                    ours.getKey().getFilter() instanceof CompositeFilter all
                        && !all.iterator().next().equals(ours.getValue()));
    return comesLater
        ? "On the module path the appender cannot limit calls that a logger's own filter accepts."
            + " Use the agent, or start Java with --add-opens"
            + " org.apache.logging.log4j.core/org.apache.logging.log4j.core.filter=dev.logcensus."
        : null;
  }

  /** Ours goes first, since a filter that accepts an event is the last to be asked. */
  private LimitFilter install(LoggerConfig logger) {
    LimitFilter filter = new LimitFilter(logger);
    filter.start();
    // The logger changes its filter under this lock.
    synchronized (logger) {
      Filter others = logger.getFilter();
      try {
        if (others == null || FILTER == null) {
          logger.addFilter(filter);
        } else {
          FILTER.set(
              logger, CompositeFilter.createFilters(new Filter[] {filter}).addFilter(others));
        }
      } catch (IllegalAccessException e) {
        throw new LinkageError(e.toString(), e);
      }
    }
    return filter;
  }

  private LoggerConfig ownerOf(String name) {
    int at = name.hashCode() & (RECENT_NAMES - 1);
    Owner known = owners[at];
    if (known == null || !known.name.equals(name)) {
      known = new Owner(name, configuration.getLoggerConfig(name));
      owners[at] = known;
    }
    return known.logger;
  }

  private Consumer<String> noticesFor(LoggerConfig logger, LogEvent event) {
    String name = event.getLoggerName();
    Consumer<String> log =
        Log4jNotices.to(
            () -> latest().getLoggerConfig(name), name, event.getLevel(), event.getMarker());
    // From inside its own filter, an asynchronous logger would write on the caller's thread.
    return logger instanceof AsyncLoggerConfig ? new BlockingLog(log) : log;
  }

  /** A notice may come after a reconfiguration, although its statement has not fired since. */
  private Configuration latest() {
    LoggerContext context = configuration.getLoggerContext();
    return context == null || !configuration.isStopped()
        ? configuration
        : STOPPING.getOrDefault(context, context.getConfiguration());
  }

  /**
   * Has the notices that are written meanwhile go to this configuration. A context that is stopping
   * has let go of it, although its appenders still work.
   */
  static void whileStopping(LoggerContext context, Configuration last, Runnable writing) {
    STOPPING.put(context, last);
    try {
      writing.run();
    } finally {
      STOPPING.remove(context);
    }
  }
}
