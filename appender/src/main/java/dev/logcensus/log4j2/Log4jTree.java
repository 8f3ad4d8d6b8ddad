package dev.logcensus.log4j2;

import dev.logcensus.internal.appender.LoggerTree;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.apache.logging.log4j.Level;
import org.apache.logging.log4j.core.Appender;
import org.apache.logging.log4j.core.Filter;
import org.apache.logging.log4j.core.LogEvent;
import org.apache.logging.log4j.core.appender.AbstractAppender;
import org.apache.logging.log4j.core.appender.AsyncAppender;
import org.apache.logging.log4j.core.config.AppenderRef;
import org.apache.logging.log4j.core.config.Configuration;
import org.apache.logging.log4j.core.config.LoggerConfig;
import org.apache.logging.log4j.core.config.Property;
import org.apache.logging.log4j.core.filter.BurstFilter;
import org.apache.logging.log4j.core.filter.CompositeFilter;
import org.apache.logging.log4j.core.filter.Filterable;
import org.jspecify.annotations.Nullable;

/** The loggers of one Log4j 2 configuration. */
record Log4jTree(Configuration configuration) implements LoggerTree<LoggerConfig, LogEvent> {
  /** All that lies between a logger and a census appender: the reference, and what has filters. */
  private record Attachment(@Nullable AppenderRef reference, List<Filterable> path)
      implements Predicate<LogEvent> {
    @Override
    public boolean test(LogEvent event) {
      for (int i = 0; i < path.size(); i++) {
        Filterable step = path.get(i);
        if ((step instanceof CensusAppender || !rations(step.getFilter()))
            && step.isFiltered(event)) {
          return false;
        }
      }
      Level level = reference == null ? null : reference.getLevel();
      Filter filter = reference == null ? null : reference.getFilter();
      return (level == null || event.getLevel().isMoreSpecificThan(level))
          && (filter == null || filter.filter(event) != Filter.Result.DENY);
    }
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
        found.add(new Attachment(reference(logger, census), List.of(logger, census)));
      } else if (appender instanceof AsyncAppender async) {
        for (String name : async.getAppenderRefStrings()) {
          Appender wrapped = configuration.getAppender(name);
          if (wrapped instanceof CensusAppender census) {
            found.add(new Attachment(reference(logger, async), List.of(logger, async, census)));
          }
        }
      }
    }
    return found;
  }

  @Override
  public void attach(LoggerConfig logger, Consumer<LogEvent> appender) {
    Appender standIn =
        new AbstractAppender("logcensus stand-in", null, null, true, Property.EMPTY_ARRAY) {
          @Override
          public void append(LogEvent event) {
            appender.accept(event);
          }
        };
    standIn.start();
    logger.addAppender(standIn, null, null);
  }

  /** Asking such a filter would use up the allowance of the application's own appenders. */
  private static boolean rations(@Nullable Filter filter) {
    if (filter instanceof CompositeFilter composite) {
      for (Filter part : composite.getFiltersArray()) {
        if (rations(part)) {
          return true;
        }
      }
    }
    return filter instanceof BurstFilter;
  }

  private static @Nullable AppenderRef reference(LoggerConfig logger, Appender appender) {
    return logger.getAppenderRefs().stream()
        .filter(reference -> reference.getRef().equals(appender.getName()))
        .findFirst()
        .orElse(null);
  }
}
