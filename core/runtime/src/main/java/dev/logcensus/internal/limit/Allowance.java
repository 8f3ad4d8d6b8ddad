package dev.logcensus.internal.limit;

import dev.logcensus.internal.base.Ticker;
import dev.logcensus.internal.capture.Capture;
import dev.logcensus.internal.capture.Counter;
import dev.logcensus.internal.capture.EventDetails;
import dev.logcensus.internal.capture.LoggedException;
import dev.logcensus.internal.capture.SuppressionCounter;
import dev.logcensus.internal.statement.Cause;
import dev.logcensus.internal.statement.Statement;
import java.lang.ref.WeakReference;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The rate limit state of one statement: its token bucket, and the counts of its suppressed events.
 * Any thread may ask for a decision, and none waits; only the summarizer harvests, ticks and
 * closes.
 */
final class Allowance {
  /* An event is suppressed only once it has been counted, so written plus suppressed is what was
   * logged whatever goes wrong. Reading the clock costs more than all the rest of a suppressed call,
   * so in a flood with an empty bucket only one call in 32 does. */

  private static final int CALLS_FOR_A_CLOCK_READING = 32;

  /** The size of an event is the mean of about this many of the latest that were written. */
  private static final double EVENTS_IN_THE_MEAN = 200;

  /**
   * Caches the counter for one exception object, so that a flood that logs it repeatedly does not
   * read its frames each time.
   */
  private static final class RecentThrowable extends WeakReference<Throwable> {
    final SuppressionCounter counter;

    RecentThrowable(Throwable thrown, SuppressionCounter counter) {
      super(thrown);
      this.counter = counter;
    }
  }

  /** The name as the framework has it, with its generated parts. */
  final String logger;

  final Statement statement;
  final Limit limit;
  final LimitNotices notices;

  private final Capture capture;
  private final Ticker ticker;
  private final TokenBucket bucket;
  private final CauseCounters causes;
  private final Verdict passesAndNeedsLog = new Verdict(false, this);
  private final Verdict suppressedAndNeedsLog = new Verdict(true, this);

  private volatile boolean isFlooding;
  private volatile boolean wasEmpty;
  private volatile boolean isClosed;
  private volatile @Nullable RecentThrowable recent;

  private long tickEvents;
  private long lastTickEvents;
  private double writtenEvents;
  private double writtenBytes;

  Allowance(
      String logger,
      Statement statement,
      Limit limit,
      Capture capture,
      Ticker ticker,
      AtomicInteger roomForCauses) {
    this.logger = logger;
    this.statement = statement;
    this.limit = limit;
    this.capture = capture;
    this.ticker = ticker;
    this.notices = new LimitNotices(statement, limit);
    this.bucket = new TokenBucket(limit.rate(), ticker.steadyMillis());
    this.causes = new CauseCounters(roomForCauses);
    this.writtenBytes = limit.usualBytes();
    this.writtenEvents = writtenBytes > 0 ? 1 : 0;
  }

  /** See {@link Limiter#decide}. */
  <E> Verdict decide(
      boolean isLastCheck, @Nullable Throwable thrown, E event, EventDetails<E> details) {
    SuppressionCounter counter = counterOf(thrown, isLastCheck);
    boolean isBeyondLimit =
        (counter != null && isFlooding && isStillEmpty()) || isEmpty(isLastCheck);
    if (isBeyondLimit && counter != null && counter.add(capture, event, details)) {
      return notices.needsLog() ? suppressedAndNeedsLog : Verdict.SUPPRESSED;
    }
    // An operator's limit is announced at once, and one from the rules only when it takes effect.
    return notices.needsLog() && limit.isTemporary() && ticker.steadyMillis() < limit.endsAt()
        ? passesAndNeedsLog
        : Verdict.PASSES;
  }

  void useLog(Consumer<String> log) {
    notices.useLog(log, ticker.steadyMillis());
  }

  /** Whether the bucket was empty, and a call in a flood can take it to be so still. */
  boolean isStillEmpty() {
    return wasEmpty
        && ((ThreadLocalRandom.current().nextInt() & (CALLS_FOR_A_CLOCK_READING - 1)) != 0
            || isEmpty(false));
  }

  boolean isFlooding() {
    return isFlooding;
  }

  @Nullable SuppressionCounter counterWithoutException() {
    return causes.find(Limit.NO_CAUSE);
  }

  /** Null unless this very exception object has been logged before. */
  @Nullable SuppressionCounter counterOfRecent(Throwable thrown) {
    RecentThrowable last = recent;
    return last != null && last.refersTo(thrown) ? last.counter : null;
  }

  boolean isClosed() {
    return isClosed;
  }

  /** Returns the events that were suppressed in the last whole tick. */
  long lastTickEvents() {
    return lastTickEvents;
  }

  /** Learns from the events that were let through what a suppressed one would have written. */
  void addWritten(long events, long bytes) {
    double kept = Math.min(1, EVENTS_IN_THE_MEAN / Math.max(1, writtenEvents));
    writtenEvents = kept * writtenEvents + (double) events;
    writtenBytes = kept * writtenBytes + (double) bytes;
  }

  /**
   * Has the next call take the whole path. It then reads the clock, in case the flood has just
   * stopped, and hands over the log if that is needed.
   */
  void recheck() {
    wasEmpty = false;
  }

  void harvest(Limiter.SuppressionSink to) {
    causes.harvest(into(to));
  }

  void tick(boolean isRoomShort, Limiter.SuppressionSink to, Consumer<Runnable> writer) {
    causes.tidy(isRoomShort, into(to));
    recent = null;
    lastTickEvents = tickEvents;
    tickEvents = 0;
    isFlooding = lastTickEvents >= CauseCounters.HOT;
    notices.tick(ticker.steadyMillis(), writer);
  }

  /** From now on every event passes. See {@link LimitNotices#end} for the outcome. */
  void close(String outcome, Limiter.SuppressionSink to, Consumer<Runnable> writer) {
    isClosed = true;
    causes.close(into(to));
    notices.end(outcome, writer);
  }

  /** Reads the clock, and tells whether an event is beyond the limit. */
  private boolean isEmpty(boolean takesToken) {
    long now = ticker.steadyMillis();
    boolean isEmpty =
        now < limit.endsAt() && !(takesToken ? bucket.take(now) : bucket.hasToken(now));
    if (wasEmpty != isEmpty) {
      wasEmpty = isEmpty;
    }
    return isEmpty;
  }

  private Counter.Harvest into(Limiter.SuppressionSink to) {
    return (counter, events, noBytes) -> {
      double mean = writtenBytes / Math.max(1, writtenEvents);
      to.suppressed(counter.firstEvent(), events, Math.round(mean * (double) events));
      tickEvents += events;
      notices.addSuppressed(events);
    };
  }

  /** Null if the event must pass: it is the first of its cause, or there is no room to count it. */
  private @Nullable SuppressionCounter counterOf(@Nullable Throwable thrown, boolean isLastCheck) {
    if (thrown == null) {
      SuppressionCounter counter = counterWithoutException();
      return counter != null ? counter : addCause(Limit.NO_CAUSE, null, isLastCheck);
    }
    SuppressionCounter ofRecent = counterOfRecent(thrown);
    if (ofRecent != null) {
      return ofRecent;
    }
    LoggedException exception = capture.causes().of(thrown.getClass().getName(), thrown);
    Cause cause = exception.cause();
    long id = cause == null ? Limit.NO_CAUSE : cause.id();
    SuppressionCounter counter = causes.find(id);
    if (counter == null) {
      return addCause(id, exception, isLastCheck);
    }
    if (recent == null) {
      recent = new RecentThrowable(thrown, counter);
    }
    return counter;
  }

  private @Nullable SuppressionCounter addCause(
      long id, @Nullable LoggedException exception, boolean isLastCheck) {
    boolean isNew = !limit.knownCauses().contains(id);
    if (isLastCheck || !isNew) {
      causes.add(id, new SuppressionCounter(logger, statement, exception));
    }
    return isNew ? null : causes.find(id);
  }
}
