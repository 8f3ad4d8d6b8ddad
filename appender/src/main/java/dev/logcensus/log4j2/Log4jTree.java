package dev.logcensus.log4j2;

import static dev.logcensus.internal.readers.Log4jOutputs.askIfHarmless;
import static dev.logcensus.internal.readers.Log4jOutputs.reference;

import dev.logcensus.internal.appender.LoggerTree;
import dev.logcensus.internal.readers.Fields;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.apache.logging.log4j.Level;
import org.apache.logging.log4j.core.Appender;
import org.apache.logging.log4j.core.Filter;
import org.apache.logging.log4j.core.LogEvent;
import org.apache.logging.log4j.core.appender.AbstractAppender;
import org.apache.logging.log4j.core.appender.AsyncAppender;
import org.apache.logging.log4j.core.async.AsyncLoggerConfig;
import org.apache.logging.log4j.core.config.AppenderControl;
import org.apache.logging.log4j.core.config.AppenderControlArraySet;
import org.apache.logging.log4j.core.config.AppenderRef;
import org.apache.logging.log4j.core.config.Configuration;
import org.apache.logging.log4j.core.config.LoggerConfig;
import org.apache.logging.log4j.core.config.Property;
import org.jspecify.annotations.Nullable;

/**
 * Reads and changes the loggers and appenders of one Log4j 2 configuration, so that each event can
 * be counted exactly once.
 */
final class Log4jTree implements LoggerTree<LoggerConfig, LogEvent> {
  /** The way from a logger to a census appender, through {@code wrapper} if there is one. */
  private record Attachment(
      LoggerConfig logger,
      @Nullable AppenderRef reference,
      @Nullable AsyncAppender wrapper,
      CensusAppender census)
      implements Predicate<LogEvent> {
    @Override
    public boolean test(LogEvent event) {
      Level level = reference == null ? null : reference.getLevel();
      Filter ofReference = reference == null ? null : reference.getFilter();
      if (askIfHarmless(logger.getFilter(), event) == Filter.Result.DENY
          || (level != null && !event.getLevel().isMoreSpecificThan(level))) {
        return false;
      }
      // A filter on the way to a wrapper serves the application's own appenders too.
      boolean isDenied =
          wrapper == null
              ? ofReference != null && ofReference.filter(event) == Filter.Result.DENY
              : askIfHarmless(ofReference, event) == Filter.Result.DENY
                  || askIfHarmless(wrapper.getFilter(), event) == Filter.Result.DENY;
      return !isDenied && !census.isFiltered(event);
    }
  }

  /** Hands events to a consumer. */
  private static final class CensusStandIn extends AbstractAppender {
    private final Consumer<LogEvent> consumer;

    CensusStandIn(Consumer<LogEvent> consumer) {
      super("logcensus stand-in", null, null, true, Property.EMPTY_ARRAY);
      this.consumer = consumer;
    }

    @Override
    public void append(LogEvent event) {
      consumer.accept(event);
    }
  }

  private final Configuration configuration;
  private final LimitFilters limitFilters;
  private final CallerWatch callerWatch;

  Log4jTree(Configuration configuration) {
    this.configuration = configuration;
    this.limitFilters = new LimitFilters(configuration);
    this.callerWatch = new CallerWatch(configuration);
  }

  @Override
  public boolean countsOnAnotherThread(LoggerConfig logger) {
    return ((logger instanceof AsyncLoggerConfig || callerWatch.isAllAsync())
            && appenders(logger).stream().anyMatch(this::isOurs))
        || attachments(logger).stream().anyMatch(found -> ((Attachment) found).wrapper != null);
  }

  @Override
  public @Nullable String intercept(boolean limits, boolean watches) {
    // A limit's filter sees the caller's stack too, unless all loggers are asynchronous.
    callerWatch.watch(watches && (!limits || callerWatch.isAllAsync()) ? loggers() : List.of());
    return limitFilters.putOn(limits ? loggers() : List.of());
  }

  @Override
  public Collection<LoggerConfig> loggers() {
    Set<LoggerConfig> loggers = new HashSet<>(configuration.getLoggers().values());
    loggers.add(configuration.getRootLogger());
    return loggers;
  }

  @Override
  public List<LoggerConfig> chain(LoggerConfig logger) {
    List<LoggerConfig> chain = new ArrayList<>();
    for (LoggerConfig link = logger; link != null; link = link.getParent()) {
      chain.add(0, link);
    }
    return chain;
  }

  @Override
  public boolean isAdditive(LoggerConfig logger) {
    return logger.isAdditive();
  }

  @Override
  public List<Predicate<LogEvent>> attachments(LoggerConfig logger) {
    List<Predicate<LogEvent>> found = new ArrayList<>();
    for (Appender appender : logger.getAppenders().values()) {
      if (appender instanceof CensusAppender census) {
        found.add(new Attachment(logger, reference(logger, census), null, census));
      } else if (appender instanceof AsyncAppender async) {
        for (String name : async.getAppenderRefStrings()) {
          Appender wrapped = configuration.getAppender(name);
          if (wrapped instanceof CensusAppender census) {
            found.add(new Attachment(logger, reference(logger, async), async, census));
          }
        }
      }
    }
    return found;
  }

  @Override
  public void attach(LoggerConfig logger, Consumer<LogEvent> appender) {
    Appender standIn = new CensusStandIn(appender);
    standIn.start();
    logger.addAppender(standIn, null, null);
  }

  @Override
  public List<Appender> appenders(LoggerConfig logger) {
    AppenderControlArraySet controls = controlsOf(logger);
    if (controls == null) {
      // With the order unknown, ours are taken to come first, which is always safe.
      return logger.getAppenders().values().stream()
          .sorted(Comparator.comparing(appender -> !isOurs(appender)))
          .toList();
    }
    return Arrays.stream(controls.get()).map(AppenderControl::getAppender).toList();
  }

  @Override
  public boolean isOurs(Object appender) {
    return appender instanceof CensusAppender || appender instanceof CensusStandIn;
  }

  @Override
  public void moveToEnd(LoggerConfig logger, Object appender) {
    // The logger's own removeAppender would stop the filter of the reference.
    AppenderControlArraySet controls = controlsOf(logger);
    if (controls != null) {
      Optional.ofNullable(controls.remove(((Appender) appender).getName()))
          .ifPresent(controls::add);
    }
  }

  @Override
  public boolean isOneThread() {
    return loggers().stream()
            .filter(logger -> !logger.getAppenders().isEmpty())
            .map(AsyncLoggerConfig.class::isInstance)
            .distinct()
            .count()
        <= 1;
  }

  /**
   * Returns the logger's appenders in their order, which it does not publish. Null in a closed
   * module.
   */
  private static @Nullable AppenderControlArraySet controlsOf(LoggerConfig logger) {
    return (AppenderControlArraySet) Fields.read(logger, "appenders");
  }
}
