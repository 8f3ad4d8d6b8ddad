package dev.logcensus.logback;

import ch.qos.logback.classic.LoggerContext;
import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.core.UnsynchronizedAppenderBase;
import ch.qos.logback.core.filter.Filter;
import ch.qos.logback.core.spi.FilterReply;
import dev.logcensus.internal.appender.AppenderRegistration;
import dev.logcensus.internal.appender.LoggerCoverage;
import dev.logcensus.internal.capture.Capture;
import dev.logcensus.internal.destination.Writes;
import dev.logcensus.internal.lifecycle.Census;
import dev.logcensus.internal.readers.LogbackOutputs;
import dev.logcensus.internal.readers.LogbackReader;
import dev.logcensus.internal.readers.Routes;
import dev.logcensus.internal.threads.Preload;
import org.jspecify.annotations.Nullable;

/**
 * Counts Logback's events. Attach it to the root logger:
 *
 * <pre>{@code
 * <appender name="CENSUS" class="dev.logcensus.logback.CensusAppender"/>
 * }</pre>
 */
public final class CensusAppender extends UnsynchronizedAppenderBase<ILoggingEvent> {
  private static final Capture CAPTURE = Census.get().capture();
  private static final ThreadLocal<@Nullable Boolean> IN_FILTER = new ThreadLocal<>();

  private @Nullable String rules;
  private @Nullable AppenderRegistration registration;
  private @Nullable LoggerCoverage<?, ILoggingEvent> coverage;
  private boolean hasFilters;

  /**
   * Whether the appender is started and has no filters. The base class's flag is volatile, which
   * measurably slows a log call.
   */
  private boolean acceptsAll;

  /** Logback calls this, then the setters, then {@link #start}. */
  public CensusAppender() {}

  /** Sets the rules file: a path, or the name of a class path resource. Optional. */
  public void setRules(String rules) {
    this.rules = rules;
  }

  @Override
  public void addFilter(Filter<ILoggingEvent> filter) {
    super.addFilter(filter);
    hasFilters = true;
    acceptsAll = false;
  }

  @Override
  public synchronized void start() {
    if (isStarted()) {
      return;
    }
    try {
      Runnable poll = () -> {};
      if (getContext() instanceof LoggerContext loggers) {
        ContextListener watch = ContextListener.of(loggers);
        coverage = watch.coverage();
        poll = watch::poll;
        watch.stopOnReset(this);
        loggers.register(TotalsBeforeReset.INSTANCE);
      }
      Preload.classes(LogbackReader.class, LogbackOutputs.class);
      registration = AppenderRegistration.join(rules, poll, this::addWarn);
      if (coverage != null) {
        coverage.meter().open();
      }
      super.start();
      acceptsAll = !hasFilters;
    } catch (RuntimeException | Error e) {
      // This is a warning because an error status makes Spring Boot refuse to start.
      addWarn("logcensus could not start", e);
    }
  }

  @Override
  public synchronized void stop() {
    acceptsAll = false;
    super.stop();
    if (registration != null) {
      registration.leave();
      registration = null;
      if (coverage != null) {
        coverage.close();
      }
    }
  }

  /** Skips the base class's guard against re-entry, a thread-local in some versions. */
  @Override
  public void doAppend(ILoggingEvent event) {
    LoggerCoverage<?, ILoggingEvent> shared = coverage;
    if ((shared == null || !shared.appendersStandBack()) && accepts(event)) {
      append(event);
    }
  }

  @Override
  protected void append(ILoggingEvent event) {
    LoggerCoverage<?, ILoggingEvent> shared = coverage;
    if (shared != null) {
      shared.meter().count(event);
    } else {
      LogbackReader.AMONG_APPENDERS.count(CAPTURE, event, Writes.create(), Routes.UNKNOWN);
    }
  }

  boolean accepts(ILoggingEvent event) {
    return acceptsAll || (isStarted() && passesFilters(event));
  }

  private boolean passesFilters(ILoggingEvent event) {
    // An event that a filter itself logs skips the filters, to avoid recursion.
    if (IN_FILTER.get() != null) {
      return true;
    }
    IN_FILTER.set(true);
    try {
      return getFilterChainDecision(event) != FilterReply.DENY;
    } catch (Throwable fault) {
      CAPTURE.failed(fault);
      return true;
    } finally {
      IN_FILTER.set(null);
    }
  }
}
