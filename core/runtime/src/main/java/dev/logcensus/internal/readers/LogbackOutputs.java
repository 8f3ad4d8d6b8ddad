package dev.logcensus.internal.readers;

import ch.qos.logback.classic.Level;
import ch.qos.logback.classic.Logger;
import ch.qos.logback.classic.LoggerContext;
import ch.qos.logback.classic.filter.LevelFilter;
import ch.qos.logback.classic.filter.ThresholdFilter;
import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.classic.spi.LoggingEvent;
import ch.qos.logback.core.Appender;
import ch.qos.logback.core.Layout;
import ch.qos.logback.core.OutputStreamAppender;
import ch.qos.logback.core.encoder.Encoder;
import ch.qos.logback.core.filter.Filter;
import ch.qos.logback.core.helpers.NOPAppender;
import ch.qos.logback.core.sift.SiftingAppenderBase;
import ch.qos.logback.core.spi.AppenderAttachable;
import ch.qos.logback.core.spi.FilterReply;
import dev.logcensus.internal.destination.OpenTelemetryAgent;
import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.Collection;
import java.util.ConcurrentModificationException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Lists the appenders of a Logback context that take events out of the JVM, including those behind
 * wrappers. A sifting appender is listed before those that it has made, which go by its name.
 */
public final class LogbackOutputs {
  /** The appenders that call their encoder or layout for everything that they write. */
  private static final List<String> WRITERS =
      List.of(
          "ch.qos.logback.core.OutputStreamAppender",
          "net.logstash.logback.appender.AbstractLogstashTcpSocketAppender",
          "net.logstash.logback.appender.AbstractLogstashUdpSocketAppender",
          "com.github.loki4j.logback.Loki4jAppender");

  private final List<Outlet> outlets = new ArrayList<>();
  private final List<String> notAdditive = new ArrayList<>();

  private LogbackOutputs() {}

  public static Outlets of(LoggerContext context) {
    LogbackOutputs found = new LogbackOutputs();
    for (Logger logger : context.getLoggerList()) {
      String name = logger.getName().equals(Logger.ROOT_LOGGER_NAME) ? "" : logger.getName();
      if (!logger.isAdditive()) {
        found.notAdditive.add(name);
      }
      logger
          .iteratorForAppenders()
          .forEachRemaining(appender -> found.add(appender, null, name, Outlet.ALL_LEVELS, 0));
    }
    return found.result();
  }

  /** Lists one appender and those behind it, under the name of their maker if they have one. */
  public static List<Outlet> behind(Appender<ILoggingEvent> appender, @Nullable String maker) {
    LogbackOutputs found = new LogbackOutputs();
    found.add(appender, maker, "", 0, 0);
    return found.outlets;
  }

  private Outlets result() {
    return new Outlets(outlets, notAdditive, OpenTelemetryAgent.Instrumentation.LOGBACK);
  }

  /**
   * Returns the field in which an appender keeps its only encoder, or else its only layout.
   * Logback's own appenders for mail and syslog have none, since they send more than one layout
   * makes.
   */
  public static @Nullable Field layoutField(Object appender) {
    Field encoder = Fields.ofType(appender, Encoder.class);
    Field field = encoder != null ? encoder : Fields.ofType(appender, Layout.class);
    return appender.getClass().getName().startsWith("ch.qos.logback.") ? null : field;
  }

  /**
   * Asks only the filters that look at nothing but the level. Any other is the application's, and
   * would notice an event that it was never meant to get.
   */
  public static boolean isDeniedByLevel(Appender<ILoggingEvent> appender, ILoggingEvent event) {
    for (Filter<ILoggingEvent> filter : appender.getCopyOfAttachedFiltersList()) {
      boolean byLevel =
          filter.getClass() == ThresholdFilter.class || filter.getClass() == LevelFilter.class;
      FilterReply reply = byLevel ? filter.decide(event) : FilterReply.NEUTRAL;
      if (reply != FilterReply.NEUTRAL) {
        return reply == FilterReply.DENY;
      }
    }
    return false;
  }

  @SuppressWarnings("unchecked") // what a wrapper of these events holds takes these events
  private void add(
      Appender<ILoggingEvent> appender,
      @Nullable String maker,
      String logger,
      int reaching,
      int depth) {
    if (appender instanceof NOPAppender
        || OwnAppenders.include(appender)
        || depth > Outlet.MOST_WRAPPERS) {
      return;
    }
    int levels = reaching == 0 ? 0 : reaching & levelsOf(appender);
    if (appender instanceof AppenderAttachable) {
      ((AppenderAttachable<ILoggingEvent>) appender)
          .iteratorForAppenders()
          .forEachRemaining(inner -> add(inner, maker, logger, levels, depth + 1));
      return;
    }
    String name = maker != null ? maker : Outlet.nameOf(appender, appender.getName());
    if (appender instanceof SiftingAppenderBase<ILoggingEvent> sifter) {
      outlets.add(new Outlet(sifter, name, logger, levels, true, true));
      childrenOf(sifter).forEach(child -> add(child, name, logger, 0, depth + 1));
    } else {
      boolean isWriter = Outlet.isWriter(appender, WRITERS);
      boolean hasLayout =
          isWriter || appender instanceof OutputStreamAppender || layoutField(appender) != null;
      outlets.add(new Outlet(appender, name, logger, levels, hasLayout, isWriter));
    }
  }

  private static int levelsOf(Appender<ILoggingEvent> appender) {
    return Outlet.levels(
        level -> {
          LoggingEvent event = new LoggingEvent();
          event.setLevel(Level.toLevel(level.name()));
          return !isDeniedByLevel(appender, event);
        });
  }

  /** Takes no lock, since a thread that holds the tracker's may be waiting for ours. */
  private static Collection<Appender<ILoggingEvent>> childrenOf(
      SiftingAppenderBase<ILoggingEvent> sifter) {
    for (int tries = 0; tries < 16 && sifter.getAppenderTracker() != null; tries++) {
      try {
        return sifter.getAppenderTracker().allComponents();
      } catch (ConcurrentModificationException changing) {
        Thread.onSpinWait();
      }
    }
    return List.of();
  }
}
