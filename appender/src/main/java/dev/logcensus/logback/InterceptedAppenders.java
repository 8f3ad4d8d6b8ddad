package dev.logcensus.logback;

import ch.qos.logback.classic.Logger;
import ch.qos.logback.classic.LoggerContext;
import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.core.Appender;
import ch.qos.logback.core.spi.AppenderAttachableImpl;
import dev.logcensus.internal.capture.Capture;
import dev.logcensus.internal.lifecycle.Census;
import dev.logcensus.internal.limit.Limiter;
import dev.logcensus.internal.readers.LogbackReader;
import java.lang.reflect.Field;
import java.util.Collection;
import java.util.Iterator;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Takes the place of a Logback logger's list of appenders, to see each event before they do. It
 * puts the event to its limit, or else shows it to a census that will count it on another thread.
 *
 * <p>A turbo filter would also run for every disabled call, and would miss the calls that another
 * one accepts and the fluent calls of older versions. The list is private to the logger, so the
 * application cannot tell that it was replaced.
 */
final class InterceptedAppenders extends AppenderAttachableImpl<ILoggingEvent> {
  private static final Capture CAPTURE = Census.get().capture();
  private static final Limiter LIMITER = Census.get().engine().limiter();

  /** Null in a module that is closed to us. */
  private static final @Nullable Field LIST = listField();

  /**
   * The event that is on its way to a parent logger, and whether it was suppressed. Only the first
   * list that an event meets may ask its limit.
   */
  private static final ThreadLocal<@Nullable Object[]> ON_ITS_WAY =
      ThreadLocal.withInitial(() -> new Object[2]);

  private final Logger logger;
  private final AppenderAttachableImpl<ILoggingEvent> appenders;
  private final boolean isRoot;

  private InterceptedAppenders(Logger logger, AppenderAttachableImpl<ILoggingEvent> appenders) {
    this.logger = logger;
    this.appenders = appenders;
    this.isRoot = logger.getName().equals(Logger.ROOT_LOGGER_NAME);
  }

  static boolean isPossible() {
    return LIST != null;
  }

  /** Puts one on the root and on each logger that has appenders, or takes them all off. */
  static void putOn(boolean isOn, LoggerContext context, Collection<Logger> loggers) {
    Logger root = context.getLogger(Logger.ROOT_LOGGER_NAME);
    // The root ends an event's way, so it comes first and goes last.
    if (isOn) {
      put(true, root);
    } else if (!(listOf(root) instanceof InterceptedAppenders)) {
      return;
    }
    loggers.stream()
        .filter(logger -> !logger.equals(root) && listOf(logger) != null)
        .forEach(logger -> put(isOn, logger));
    put(isOn, root);
  }

  @Override
  public int appendLoopOnAppenders(ILoggingEvent event) {
    @Nullable Object[] onItsWay = ON_ITS_WAY.get();
    boolean isSuppressed;
    if (onItsWay[0] == event) {
      onItsWay[0] = null;
      isSuppressed = Boolean.TRUE.equals(onItsWay[1]);
    } else {
      isSuppressed = intercept(event);
    }
    // Logback warns of a logger whose event no appender has had.
    int called = isSuppressed ? 1 : appenders.appendLoopOnAppenders(event);
    if (!isRoot && logger.isAdditive()) {
      onItsWay[0] = event;
      onItsWay[1] = isSuppressed;
    }
    return called;
  }

  @Override
  public void addAppender(Appender<ILoggingEvent> appender) {
    appenders.addAppender(appender);
  }

  @Override
  public Iterator<Appender<ILoggingEvent>> iteratorForAppenders() {
    return appenders.iteratorForAppenders();
  }

  @Override
  public @Nullable Appender<ILoggingEvent> getAppender(String name) {
    return appenders.getAppender(name);
  }

  @Override
  public boolean isAttached(Appender<ILoggingEvent> appender) {
    return appenders.isAttached(appender);
  }

  @Override
  public void detachAndStopAllAppenders() {
    appenders.detachAndStopAllAppenders();
  }

  @Override
  public boolean detachAppender(Appender<ILoggingEvent> appender) {
    return appenders.detachAppender(appender);
  }

  @Override
  public boolean detachAppender(String name) {
    return appenders.detachAppender(name);
  }

  private boolean intercept(ILoggingEvent event) {
    LogbackReader reader = LogbackReader.AMONG_APPENDERS;
    if (LIMITER.isActive()) {
      // Logback's reader never answers with a copy.
      return reader.limit(CAPTURE, logger, event, LogbackReader::noticesFor) == null;
    }
    reader.notice(CAPTURE, event);
    return false;
  }

  private static void put(boolean isOn, Logger logger) {
    // The logger makes its list under this lock.
    synchronized (logger) {
      AppenderAttachableImpl<ILoggingEvent> list = listOf(logger);
      if (list instanceof InterceptedAppenders ours) {
        setList(logger, isOn ? ours : ours.appenders);
      } else if (isOn) {
        setList(
            logger,
            new InterceptedAppenders(logger, list == null ? new AppenderAttachableImpl<>() : list));
      }
    }
  }

  @SuppressWarnings("unchecked") // that is the field's type
  private static @Nullable AppenderAttachableImpl<ILoggingEvent> listOf(Logger logger) {
    try {
      return (AppenderAttachableImpl<ILoggingEvent>) Objects.requireNonNull(LIST).get(logger);
    } catch (IllegalAccessException e) {
      throw new LinkageError(e.toString(), e);
    }
  }

  private static void setList(Logger logger, AppenderAttachableImpl<ILoggingEvent> list) {
    try {
      Objects.requireNonNull(LIST).set(logger, list);
    } catch (IllegalAccessException e) {
      throw new LinkageError(e.toString(), e);
    }
  }

  private static @Nullable Field listField() {
    try {
      Field field = Logger.class.getDeclaredField("aai");
      return field.getType() == AppenderAttachableImpl.class && field.trySetAccessible()
          ? field
          : null;
    } catch (NoSuchFieldException | SecurityException unknown) {
      return null;
    }
  }
}
