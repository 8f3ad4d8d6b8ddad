package dev.logcensus.logback;

import ch.qos.logback.classic.Logger;
import ch.qos.logback.classic.LoggerContext;
import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.classic.util.LoggerNameUtil;
import ch.qos.logback.core.Appender;
import ch.qos.logback.core.UnsynchronizedAppenderBase;
import ch.qos.logback.core.spi.AppenderAttachable;
import dev.logcensus.internal.appender.LoggerTree;
import dev.logcensus.internal.readers.LogbackOutputs;
import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Reads and changes the loggers and appenders of one Logback context, so that each event can be
 * counted exactly once.
 */
record LogbackTree(LoggerContext context) implements LoggerTree<Logger, ILoggingEvent> {
  private static final int MAX_WRAPPERS = 4;

  private record Attachment(CensusAppender appender, List<Appender<ILoggingEvent>> wrappers)
      implements Predicate<ILoggingEvent> {
    @Override
    public boolean test(ILoggingEvent event) {
      for (int i = 0; i < wrappers.size(); i++) {
        if (LogbackOutputs.isDeniedByLevel(wrappers.get(i), event)) {
          return false;
        }
      }
      return appender.accepts(event);
    }
  }

  /** Hands events to a consumer, with none of the base class's guards. */
  private static final class CensusStandIn extends UnsynchronizedAppenderBase<ILoggingEvent> {
    private final Consumer<ILoggingEvent> consumer;

    CensusStandIn(Consumer<ILoggingEvent> consumer) {
      this.consumer = consumer;
    }

    @Override
    public void doAppend(ILoggingEvent event) {
      append(event);
    }

    @Override
    protected void append(ILoggingEvent event) {
      consumer.accept(event);
    }
  }

  @Override
  @SuppressWarnings("unchecked") // the field maps names to loggers
  public Collection<Logger> loggers() {
    // The getter sorts the loggers, which costs too much for every poll.
    try {
      Field field = LoggerContext.class.getDeclaredField("loggerCache");
      return field.trySetAccessible()
          ? ((Map<String, Logger>) field.get(context)).values()
          : context.getLoggerList();
    } catch (ReflectiveOperationException | SecurityException unknown) {
      return context.getLoggerList();
    }
  }

  @Override
  public List<Logger> chain(Logger logger) {
    List<Logger> chain = new ArrayList<>(List.of(context.getLogger(Logger.ROOT_LOGGER_NAME)));
    String name = logger.getName();
    for (int end = LoggerNameUtil.getSeparatorIndexOf(name, 0);
        end >= 0;
        end = LoggerNameUtil.getSeparatorIndexOf(name, end + 1)) {
      Logger ancestor = context.exists(name.substring(0, end));
      if (ancestor != null && !chain.contains(ancestor)) {
        chain.add(ancestor);
      }
    }
    if (!chain.contains(logger)) {
      chain.add(logger);
    }
    return chain;
  }

  @Override
  public boolean isAdditive(Logger logger) {
    return logger.isAdditive();
  }

  @Override
  public List<Predicate<ILoggingEvent>> attachments(Logger logger) {
    List<Predicate<ILoggingEvent>> found = new ArrayList<>(0);
    find(logger, List.of(), found);
    return found;
  }

  @Override
  public void attach(Logger logger, Consumer<ILoggingEvent> appender) {
    Appender<ILoggingEvent> standIn = new CensusStandIn(appender);
    standIn.setContext(context);
    standIn.setName("logcensus");
    standIn.start();
    logger.addAppender(standIn);
  }

  @Override
  public List<Appender<ILoggingEvent>> appenders(Logger logger) {
    List<Appender<ILoggingEvent>> appenders = new ArrayList<>(0);
    logger.iteratorForAppenders().forEachRemaining(appenders::add);
    return appenders;
  }

  @Override
  public boolean isOurs(Object appender) {
    return appender instanceof CensusAppender || appender instanceof CensusStandIn;
  }

  @Override
  @SuppressWarnings("unchecked") // it is one of the logger's appenders
  public void moveToEnd(Logger logger, Object appender) {
    logger.detachAppender((Appender<ILoggingEvent>) appender);
    logger.addAppender((Appender<ILoggingEvent>) appender);
  }

  @Override
  public boolean isOneThread() {
    return true;
  }

  @Override
  public boolean countsOnAnotherThread(Logger logger) {
    return attachments(logger).stream().anyMatch(found -> !((Attachment) found).wrappers.isEmpty());
  }

  @Override
  public @Nullable String intercept(boolean limits, boolean watches) {
    if (InterceptedAppenders.isPossible()) {
      InterceptedAppenders.putOn(limits || watches, context, loggers());
    } else {
      LimitTurboFilter.putOn(limits, context);
    }
    return limits ? LimitTurboFilter.gapIn(context) : null;
  }

  @SuppressWarnings("unchecked") // what a wrapper of these events holds takes these events
  private static void find(
      AppenderAttachable<ILoggingEvent> holder,
      List<Appender<ILoggingEvent>> wrappers,
      List<Predicate<ILoggingEvent>> found) {
    for (Iterator<Appender<ILoggingEvent>> all = holder.iteratorForAppenders(); all.hasNext(); ) {
      Appender<ILoggingEvent> appender = all.next();
      if (appender instanceof CensusAppender census) {
        found.add(new Attachment(census, wrappers));
      } else if (appender instanceof AppenderAttachable && wrappers.size() < MAX_WRAPPERS) {
        List<Appender<ILoggingEvent>> deeper = new ArrayList<>(wrappers);
        deeper.add(appender);
        find((AppenderAttachable<ILoggingEvent>) appender, deeper, found);
      }
    }
  }
}
