package dev.logcensus.internal.readers;

import ch.qos.logback.classic.Logger;
import ch.qos.logback.classic.LoggerContext;
import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.core.Appender;
import ch.qos.logback.core.AsyncAppenderBase;
import ch.qos.logback.core.OutputStreamAppender;
import ch.qos.logback.core.helpers.NOPAppender;
import ch.qos.logback.core.sift.AppenderTracker;
import ch.qos.logback.core.sift.SiftingAppenderBase;
import ch.qos.logback.core.spi.AppenderAttachable;
import java.util.Collection;
import java.util.Collections;
import java.util.ConcurrentModificationException;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Set;

/**
 * Lists the appenders of a Logback context that write text, including those behind wrappers.
 *
 * @param sifters the sifting appenders, which create more such appenders as events arrive
 */
public record LogbackOutputs(
    Set<OutputStreamAppender<ILoggingEvent>> writers,
    Set<SiftingAppenderBase<ILoggingEvent>> sifters,
    Sizing sizing) {

  public static LogbackOutputs of(LoggerContext context) {
    Set<Appender<ILoggingEvent>> all = Collections.newSetFromMap(new IdentityHashMap<>());
    for (Logger logger : context.getLoggerList()) {
      collect(logger.iteratorForAppenders(), all);
    }
    return among(all);
  }

  /** Lists one appender, and those behind it. */
  public static LogbackOutputs behind(Appender<ILoggingEvent> appender) {
    Set<Appender<ILoggingEvent>> all = Collections.newSetFromMap(new IdentityHashMap<>());
    collect(List.of(appender).iterator(), all);
    return among(all);
  }

  private static LogbackOutputs among(Set<Appender<ILoggingEvent>> all) {
    Set<OutputStreamAppender<ILoggingEvent>> writers = new HashSet<>();
    Set<SiftingAppenderBase<ILoggingEvent>> sifters = new HashSet<>();
    Sizing sizing = Sizing.FORMATTED_MESSAGE;
    for (Appender<ILoggingEvent> appender : all) {
      if (appender instanceof OutputStreamAppender<ILoggingEvent> writer) {
        writers.add(writer);
        sizing = Sizing.WRITTEN;
      } else if (appender instanceof SiftingAppenderBase<ILoggingEvent> sifter) {
        sifters.add(sifter);
        sizing = Sizing.WRITTEN;
      } else if (!takesNoText(appender)) {
        sizing = sizing.and(Sizing.MESSAGE);
      }
    }
    return new LogbackOutputs(writers, sifters, sizing);
  }

  @SuppressWarnings("unchecked") // what a wrapper of these events holds takes these events
  private static void collect(
      Iterator<Appender<ILoggingEvent>> appenders, Set<Appender<ILoggingEvent>> all) {
    while (appenders.hasNext()) {
      Appender<ILoggingEvent> appender = appenders.next();
      if (!all.add(appender)) {
        continue;
      }
      if (appender instanceof AppenderAttachable) {
        collect(((AppenderAttachable<ILoggingEvent>) appender).iteratorForAppenders(), all);
      } else if (appender instanceof SiftingAppenderBase<ILoggingEvent> sifter
          && sifter.getAppenderTracker() != null) {
        collect(childrenOf(sifter.getAppenderTracker()).iterator(), all);
      }
    }
  }

  /** Takes no lock, since a thread that holds the tracker's may be waiting for ours. */
  private static Collection<Appender<ILoggingEvent>> childrenOf(
      AppenderTracker<ILoggingEvent> tracker) {
    for (int tries = 0; tries < 16; tries++) {
      try {
        return tracker.allComponents();
      } catch (ConcurrentModificationException changing) {
        Thread.onSpinWait();
      }
    }
    return List.of();
  }

  private static boolean takesNoText(Appender<ILoggingEvent> appender) {
    return appender instanceof NOPAppender
        || appender instanceof AsyncAppenderBase
        || OwnAppenders.include(appender);
  }
}
