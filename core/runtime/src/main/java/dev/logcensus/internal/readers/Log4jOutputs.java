package dev.logcensus.internal.readers;

import static java.util.stream.Collectors.toSet;

import dev.logcensus.internal.destination.OpenTelemetryAgent;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.logging.log4j.Level;
import org.apache.logging.log4j.core.Appender;
import org.apache.logging.log4j.core.Filter;
import org.apache.logging.log4j.core.LogEvent;
import org.apache.logging.log4j.core.appender.AsyncAppender;
import org.apache.logging.log4j.core.appender.FailoverAppender;
import org.apache.logging.log4j.core.appender.NullAppender;
import org.apache.logging.log4j.core.appender.rewrite.RewriteAppender;
import org.apache.logging.log4j.core.appender.routing.Route;
import org.apache.logging.log4j.core.appender.routing.RoutingAppender;
import org.apache.logging.log4j.core.config.AppenderRef;
import org.apache.logging.log4j.core.config.Configuration;
import org.apache.logging.log4j.core.config.LoggerConfig;
import org.apache.logging.log4j.core.filter.CompositeFilter;
import org.apache.logging.log4j.core.filter.Filterable;
import org.apache.logging.log4j.core.filter.LevelMatchFilter;
import org.apache.logging.log4j.core.filter.LevelRangeFilter;
import org.apache.logging.log4j.core.filter.MarkerFilter;
import org.apache.logging.log4j.core.filter.ThresholdFilter;
import org.apache.logging.log4j.core.impl.Log4jLogEvent;
import org.jspecify.annotations.Nullable;

/**
 * Lists the appenders of Log4j 2 that take events out of the JVM, including those behind wrappers.
 * A routing appender is listed before those that it routes to, which go by its name.
 */
public final class Log4jOutputs {
  /** The appenders that call their layout once for everything that they write. */
  private static final List<String> WRITERS =
      List.of(
          "org.apache.logging.log4j.core.appender.AbstractOutputStreamAppender",
          "org.apache.logging.log4j.core.appender.AbstractWriterAppender",
          "org.apache.logging.log4j.core.appender.HttpAppender",
          "org.apache.logging.log4j.core.appender.mom.kafka.KafkaAppender");

  /** Filters that look at nothing but the event's level, and remember nothing. */
  private static final Set<Class<?>> BY_LEVEL =
      Set.of(ThresholdFilter.class, LevelRangeFilter.class, LevelMatchFilter.class);

  private final List<Outlet> outlets = new ArrayList<>();
  private final List<String> notAdditive = new ArrayList<>();
  private final @Nullable Configuration configuration;

  private Log4jOutputs(@Nullable Configuration configuration) {
    this.configuration = configuration;
  }

  public static Outlets of(Configuration configuration) {
    Log4jOutputs found = new Log4jOutputs(configuration);
    Set<LoggerConfig> loggers = new HashSet<>(configuration.getLoggers().values());
    loggers.add(configuration.getRootLogger());
    for (LoggerConfig logger : loggers) {
      found.addAll(logger, logger.getName(), Outlet.ALL_LEVELS);
      if (!logger.isAdditive()) {
        found.notAdditive.add(logger.getName());
      }
    }
    // An appender that we find no way to, such as a failover, is still measured if it writes.
    Set<Object> reached = found.outlets.stream().map(Outlet::appender).collect(toSet());
    Log4jOutputs all = new Log4jOutputs(configuration);
    configuration.getAppenders().values().forEach(appender -> all.add(appender, null, "", 0, 0));
    all.outlets.stream().filter(it -> !reached.contains(it.appender())).forEach(found.outlets::add);
    return found.result();
  }

  /**
   * Lists the appenders of a logger and its ancestors, since it does not show its configuration.
   */
  public static Outlets of(LoggerConfig logger) {
    Log4jOutputs found = new Log4jOutputs(null);
    int levels = Outlet.ALL_LEVELS;
    for (LoggerConfig link = logger; link != null; link = link.getParent()) {
      found.addAll(link, "", levels);
      levels = link.isAdditive() ? levels : 0;
    }
    return found.result();
  }

  /** Lists one appender and those behind it, under the name of their maker if they have one. */
  public static List<Outlet> behind(Appender appender, @Nullable String maker) {
    Log4jOutputs found = new Log4jOutputs(null);
    found.add(appender, maker, "", 0, 0);
    return found.outlets;
  }

  private Outlets result() {
    return new Outlets(outlets, notAdditive, OpenTelemetryAgent.Instrumentation.LOG4J);
  }

  /**
   * Passes over every other filter, since it is the application's. A rate limiter would spend its
   * allowance on an event that it was never meant to get.
   */
  public static Filter.Result askIfHarmless(@Nullable Filter filter, LogEvent event) {
    return ask(filter, event, /* asksMarkers= */ true);
  }

  /** Null for an appender that code has added. */
  public static @Nullable AppenderRef reference(LoggerConfig logger, Appender appender) {
    return logger.getAppenderRefs().stream()
        .filter(reference -> reference.getRef().equals(appender.getName()))
        .findFirst()
        .orElse(null);
  }

  private void addAll(LoggerConfig logger, String name, int reaching) {
    int levels = reaching & levelsOf(logger.getFilter(), null);
    for (Appender appender : logger.getAppenders().values()) {
      add(appender, null, name, levels & levelsOf(reference(logger, appender)), 0);
    }
  }

  private void add(
      @Nullable Appender appender, @Nullable String maker, String logger, int reaching, int depth) {
    if (appender == null
        || appender instanceof NullAppender
        || OwnAppenders.include(appender)
        || depth > Outlet.MOST_WRAPPERS) {
      return;
    }
    int levels =
        reaching & levelsOf(appender instanceof Filterable it ? it.getFilter() : null, null);
    String name = maker != null ? maker : Outlet.nameOf(appender, appender.getName());
    if (appender instanceof RoutingAppender router) {
      outlets.add(new Outlet(router, name, logger, levels, true, true));
      router
          .getAppenders()
          .values()
          .forEach(made -> add(made.getAppender(), name, logger, 0, depth + 1));
      for (Route route : router.getRoutes().getRoutes()) {
        add(find(router, route.getAppenderRef()), name, logger, 0, depth + 1);
      }
    } else if (appender instanceof FailoverAppender) {
      add(find(appender, Fields.read(appender, "primaryRef")), maker, logger, levels, depth + 1);
    } else if (appender instanceof AsyncAppender || appender instanceof RewriteAppender) {
      for (AppenderRef inner : referencesOf(appender)) {
        add(find(appender, inner.getRef()), maker, logger, levels & levelsOf(inner), depth + 1);
      }
    } else {
      boolean isWriter = Outlet.isWriter(appender, WRITERS);
      // OpenTelemetry's appender takes a layout, and never uses it.
      boolean hasLayout = appender.getLayout() != null && !Envelopes.isOpenTelemetry(appender);
      outlets.add(new Outlet(appender, name, logger, levels, hasLayout, isWriter));
    }
  }

  private static List<AppenderRef> referencesOf(Appender wrapper) {
    if (Fields.read(wrapper, "appenderRefs") instanceof AppenderRef[] references) {
      return List.of(references);
    }
    return wrapper instanceof AsyncAppender async
        ? Stream.of(async.getAppenderRefStrings())
            .map(name -> AppenderRef.createAppenderRef(name, null, null))
            .toList()
        : List.of();
  }

  /** Returns the appender that a wrapper knows by this name. */
  private @Nullable Appender find(Appender wrapper, @Nullable Object name) {
    Object known =
        configuration != null
            ? configuration
            : Fields.read(wrapper, wrapper instanceof RoutingAppender ? "configuration" : "config");
    return known instanceof Configuration own && name instanceof String text
        ? own.getAppender(text)
        : null;
  }

  private static int levelsOf(@Nullable AppenderRef reference) {
    return reference == null
        ? Outlet.ALL_LEVELS
        : levelsOf(reference.getFilter(), reference.getLevel());
  }

  /** Returns the levels at which an event may pass. */
  private static int levelsOf(@Nullable Filter filter, @Nullable Level least) {
    if (filter == null && least == null) {
      return Outlet.ALL_LEVELS;
    }
    return Outlet.levels(
        own -> {
          Level level = Level.toLevel(own.name());
          LogEvent event = Log4jLogEvent.newBuilder().setLevel(level).build();
          return (least == null || level.isMoreSpecificThan(least))
              && ask(filter, event, /* asksMarkers= */ false) != Filter.Result.DENY;
        });
  }

  private static Filter.Result ask(@Nullable Filter filter, LogEvent event, boolean asksMarkers) {
    if (filter instanceof CompositeFilter composite) {
      for (Filter part : composite.getFiltersArray()) {
        Filter.Result result = ask(part, event, asksMarkers);
        if (result != Filter.Result.NEUTRAL) {
          return result;
        }
      }
    }
    return filter != null
            && (BY_LEVEL.contains(filter.getClass())
                || (asksMarkers && filter instanceof MarkerFilter))
        ? filter.filter(event)
        : Filter.Result.NEUTRAL;
  }
}
