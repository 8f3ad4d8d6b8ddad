package dev.logcensus.internal.limit;

import dev.logcensus.internal.base.Ticker;
import dev.logcensus.internal.rules.Rate;
import dev.logcensus.internal.rules.Sample;
import dev.logcensus.internal.rules.TraceRate;
import dev.logcensus.internal.statement.Cause;
import dev.logcensus.internal.statement.Statement;
import org.jspecify.annotations.Nullable;

/**
 * The limits of one statement, under one {@link LimitSet}. An event is put to the sample, then to
 * the rate, and then to the rate of traces, so that a whole trace is never spent on an event that
 * is not written. Any thread may ask, and none waits.
 */
public final class StatementLimits {
  /** For a statement that no limit may act on. */
  public static final StatementLimits NONE =
      new StatementLimits(LimitSet.NONE, null, null, null, null, Ticker.SYSTEM);

  final @Nullable Allowance allowance;

  private final LimitSet set;
  private final @Nullable Statement statement;
  private final @Nullable LimitNotices sample;
  private final @Nullable LimitNotices traces;
  private final Ticker ticker;

  StatementLimits(
      LimitSet set,
      @Nullable Statement statement,
      @Nullable LimitNotices sample,
      @Nullable Allowance allowance,
      @Nullable LimitNotices traces,
      Ticker ticker) {
    this.set = set;
    this.statement = statement;
    this.sample = sample;
    this.allowance = allowance;
    this.traces = traces;
    this.ticker = ticker;
  }

  /** Whether these are still the statement's limits. */
  public boolean areCurrent(Limiter limiter) {
    return set == limiter.limits();
  }

  /** Returns the MDC key whose value {@link #refusal} needs, if any. */
  public @Nullable String sampleKey() {
    return sample == null ? null : ((Sample) sample.limit.rule.remedy()).key();
  }

  /**
   * Returns the notices of the limit that refuses an event, or null if it may be written. The first
   * event of a new cause always may. To a rate, but not to a sample, having no exception is a cause
   * too.
   */
  public @Nullable LimitNotices refusal(
      @Nullable String keyValue, @Nullable Cause cause, CauseState state) {
    if (sample == null && allowance == null) {
      return null;
    }
    boolean isFirst = state.isFirstAsk();
    if (sample != null
        && !sample.limit.keeps(keyValue)
        && refuses(sample, cause, isFirst && cause != null)) {
      return sample;
    }
    return allowance != null && !allowance.take() && refuses(allowance.notices, cause, isFirst)
        ? allowance.notices
        : null;
  }

  /**
   * Returns the verdict on an event that is written.
   *
   * @param thrown its exception, if the event can be given another one
   */
  public Verdict passed(@Nullable Throwable thrown, @Nullable Cause cause, CauseState state) {
    if (traces != null && thrown != null && cause != null && hasTrace(thrown, cause)) {
      Rate rate = ((TraceRate) traces.limit.rule.remedy()).rate();
      if (!state.takeTrace(rate, ticker.steadyMillis()) && traces.isInForce()) {
        return traces.omitted(new TraceOmitted(thrown, cause));
      }
    }
    Verdict verdict = announcement(allowance == null ? null : allowance.notices);
    verdict = verdict.needsLog() ? verdict : announcement(sample);
    return verdict.needsLog() ? verdict : announcement(traces);
  }

  /** Whether its rate has been suppressing events, or an operator has set it to. */
  public boolean isHoldingBack() {
    return allowance != null
        && (allowance.notices.limit.statement != null || allowance.notices.hasBegun());
  }

  /**
   * Says that the statement does not use these, but {@code kept}. The limiter's next tick ends a
   * rate limit that only these have.
   */
  public void discardFor(StatementLimits kept) {
    if (allowance != null && allowance != kept.allowance) {
      allowance.notices.close();
    }
  }

  /** Roughly the bytes that it keeps alive. */
  public int footprint() {
    return allowance == null ? 40 : 440;
  }

  private boolean refuses(LimitNotices notices, @Nullable Cause cause, boolean isFirst) {
    return notices.isInForce()
        && (!isFirst || (statement != null && notices.limit.knows(statement, cause)));
  }

  private static Verdict announcement(@Nullable LimitNotices notices) {
    return notices == null ? Verdict.PASSES : notices.passed();
  }

  /** A note would be longer than an exception without frames, and would lose its message. */
  private static boolean hasTrace(Throwable thrown, Cause cause) {
    return cause.at() != null || thrown.getCause() != null || thrown.getStackTrace().length > 0;
  }
}
