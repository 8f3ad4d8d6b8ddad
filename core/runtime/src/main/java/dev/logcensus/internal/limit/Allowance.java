package dev.logcensus.internal.limit;

import dev.logcensus.internal.base.Ticker;
import dev.logcensus.internal.statement.Cause;
import dev.logcensus.internal.statement.Statement;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The state of one statement's limit: its token bucket and its notices. Any thread may ask it, and
 * none waits.
 */
public final class Allowance {
  /** Roughly the bytes that it keeps alive. */
  public static final int FOOTPRINT = 400;

  /** The name as the framework has it, with its generated parts. */
  final String logger;

  final Statement statement;
  final Limit limit;
  final LimitNotices notices;

  /** Whether the statement's template may be shown. */
  final BooleanSupplier isConfirmed;

  private final Ticker ticker;
  private final Consumer<Runnable> writer;
  private final TokenBucket bucket;
  private final Verdict passesAndNeedsLog = new Verdict(false, this);
  private final Verdict suppressedAndNeedsLog = new Verdict(true, this);

  volatile boolean isClosed;

  Allowance(
      String logger,
      Statement statement,
      BooleanSupplier isConfirmed,
      Limit limit,
      Ticker ticker,
      Consumer<Runnable> writer) {
    this.writer = writer;
    this.logger = logger;
    this.statement = statement;
    this.isConfirmed = isConfirmed;
    this.limit = limit;
    this.ticker = ticker;
    this.notices = new LimitNotices(statement, limit);
    this.bucket = new TokenBucket(limit.rate(), ticker.steadyMillis());
  }

  /**
   * Whether an event may be written. The first one of a cause always may, unless the statement had
   * that cause before an operator limited it.
   */
  public boolean passes(@Nullable Cause cause, boolean isFirstOfCause) {
    if (bucket.takeDrawn()) {
      return true;
    }
    long now = ticker.steadyMillis();
    return bucket.take(now)
        || now >= limit.endsAt()
        || isClosed
        || (isFirstOfCause
            && !limit.knownCauses().contains(cause == null ? Limit.NO_CAUSE : cause.id()));
  }

  /** Notes an event that was counted as suppressed. */
  public Verdict suppressed() {
    notices.addSuppressed();
    return notices.needsLog() && !isClosed ? suppressedAndNeedsLog : Verdict.SUPPRESSED;
  }

  /** An operator's limit is announced at once, and one from the rules only when it takes effect. */
  public Verdict passed() {
    return limit.isTemporary()
            && notices.needsLog()
            && !isClosed
            && ticker.steadyMillis() < limit.endsAt()
        ? passesAndNeedsLog
        : Verdict.PASSES;
  }

  void useLog(Consumer<String> log) {
    notices.useLog(log, ticker.steadyMillis(), writer);
  }

  /** Says that no statement has this allowance any more. The limiter's next tick ends it. */
  public void discard() {
    isClosed = true;
  }

  /** Whether it has been suppressing events, or an operator has set it to. */
  public boolean isHoldingBack() {
    return limit.isTemporary() || notices.hasBegun();
  }
}
