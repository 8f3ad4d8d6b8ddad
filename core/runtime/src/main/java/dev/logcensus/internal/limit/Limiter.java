package dev.logcensus.internal.limit;

import dev.logcensus.internal.base.Ticker;
import dev.logcensus.internal.capture.Capture;
import dev.logcensus.internal.capture.EventDetails;
import dev.logcensus.internal.capture.Preload;
import dev.logcensus.internal.capture.QueuedEvent;
import dev.logcensus.internal.capture.SuppressionCounter;
import dev.logcensus.internal.miner.GeneratedNames;
import dev.logcensus.internal.rules.Rate;
import dev.logcensus.internal.rules.Rules;
import dev.logcensus.internal.statement.Level;
import dev.logcensus.internal.statement.Statement;
import dev.logcensus.internal.summary.Row;
import dev.logcensus.internal.summary.Summary;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.CopyOnWriteArraySet;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Applies the rate limits that keep a statement from flooding the log. Logging threads call {@link
 * #decide}, and none waits. The methods that take a {@link SuppressionSink} are for the summarizer,
 * one thread at a time.
 */
public final class Limiter {
  private static final int MOST_TEMPORARY = 256;
  private static final FloodingStatement[] NO_FLOODS = {};

  /** Receives the counts of suppressed events. A call that throws has taken nothing. */
  public interface SuppressionSink {
    void suppressed(QueuedEvent first, long events, long bytesSaved);
  }

  private final Capture capture;
  private final Ticker ticker;
  private final Consumer<Runnable> writer;
  private final Allowances allowances;
  private final Set<Runnable> observers = new CopyOnWriteArraySet<>();

  private volatile LimitSet limits = LimitSet.NONE;

  /** Null while there is no limit. */
  private volatile @Nullable AllowanceLookup lookup;

  private volatile FloodingStatement[] floods = NO_FLOODS;

  private volatile boolean observersKnowActive;

  /**
   * {@code writer} runs what writes to the application's log, which may block, on another thread.
   */
  public Limiter(Capture capture, Ticker ticker, Consumer<Runnable> writer) {
    this.capture = capture;
    this.ticker = ticker;
    this.writer = writer;
    this.allowances = new Allowances(capture, ticker);
  }

  /** Whether any limit is set. */
  public boolean isActive() {
    return lookup != null;
  }

  /** Whether a statement of this logger and level could be limited. */
  public boolean covers(String logger, Level level) {
    AllowanceLookup current = lookup;
    return current != null && current.covers(logger, level);
  }

  /**
   * Decides whether a limit suppresses a call.
   *
   * @param isLastCheck false if an event that passes will be checked once more, in which case none
   *     of its statement's allowance is spent now
   * @param format the format string or the whole message; empty if there is none
   */
  public <E> Verdict decide(
      boolean isLastCheck,
      String logger,
      Level level,
      String format,
      @Nullable Throwable thrown,
      E event,
      EventDetails<E> details) {
    if (suppressesFlood(logger, level, format, thrown, event, details)) {
      return Verdict.SUPPRESSED;
    }
    AllowanceLookup current = lookup;
    if (current == null || !capture.isEnabled()) {
      return Verdict.PASSES;
    }
    String exception = thrown == null ? null : thrown.getClass().getName();
    Allowance allowance = current.find(logger, level, format, exception, event, details);
    return allowance == null
        ? Verdict.PASSES
        : allowance.decide(isLastCheck, thrown, event, details);
  }

  /**
   * The quick check of a call, which knows only the worst floods. If it returns true, the call has
   * been counted and must be dropped. Otherwise nothing is decided, and {@link #decide} is next.
   */
  public <E> boolean suppressesFlood(
      String logger,
      Level level,
      String format,
      @Nullable Throwable thrown,
      E event,
      EventDetails<E> details) {
    for (FloodingStatement flood : floods) {
      SuppressionCounter counter =
          flood.isOf(logger, level, format, event, details) ? flood.counterOf(thrown) : null;
      if (counter != null) {
        return capture.isEnabled()
            && flood.allowance().isStillEmpty()
            && counter.add(capture, event, details);
      }
    }
    return false;
  }

  /** Counts an internal error that a caller of {@link #decide} caught. */
  public void failed(Throwable fault) {
    capture.failed(fault);
  }

  /** The observer is run after {@link #isActive} has changed, to add or remove its hooks. */
  public void addObserver(Runnable observer) {
    observers.add(observer);
  }

  public void removeObserver(Runnable observer) {
    observers.remove(observer);
  }

  /** To be called after each change, without the summarizer's lock. */
  public void notifyObservers() {
    synchronized (observers) {
      if (observersKnowActive != isActive()) {
        observersKnowActive = !observersKnowActive;
        observers.forEach(Runnable::run);
      }
    }
  }

  public void use(Rules rules, SuppressionSink to) {
    change(new LimitSet(rules, limits.temporary()), "the rules have changed", to);
  }

  /**
   * Limits the statement of a row of {@code summary} for some time, in place of any other limit.
   */
  public void limit(Row row, Summary summary, Rate rate, Duration duration, SuppressionSink to) {
    Limit limit = Limit.of(rate, ticker.steadyMillis() + duration.toMillis(), row, summary);
    LimitSet next = limits.with(new LimitSet.Temporary(row.statement(), limit));
    if (next.temporary().size() > MOST_TEMPORARY) {
      throw new IllegalArgumentException(
          "at most %d statements can be limited one by one. Limit more with one rule in the rules file"
              .formatted(MOST_TEMPORARY));
    }
    change(next, "the limits have changed", to);
  }

  /** Lifts the temporary limits of the statements that are chosen, and returns those statements. */
  public List<Statement> lift(Predicate<Statement> isChosen, String reason, SuppressionSink to) {
    List<Statement> lifted = limits.temporaryStatements().filter(isChosen).toList();
    change(limits.without(set -> lifted.contains(set.statement())), reason, to);
    return lifted;
  }

  /** The census is stopping. The limits of the rules begin anew if it is started again. */
  public void endAll(SuppressionSink to) {
    String reason = "logcensus has stopped";
    lift(statement -> true, reason, to);
    allowances.all().forEach(allowance -> close(allowance, LimitNotices.inFull(reason), to));
  }

  /** Has each limit write its total to the application's log. The limits stay in force. */
  public void writeTotals() {
    allowances.all().forEach(allowance -> allowance.notices.writeTotal(writer));
  }

  /** Hands over what was suppressed. {@code piece} holds the events since the last harvest. */
  public void harvest(Summary piece, SuppressionSink to) {
    if (allowances.all().isEmpty()) {
      return;
    }
    for (Row row : piece.rows()) {
      Allowance allowance = allowances.find(row.statement().id());
      if (allowance != null) {
        // A counter that was replaced or closed has handed its suppressed events to this piece.
        long suppressed = piece.suppressions().of(row.statement()).events();
        allowance.addWritten(row.counted().events() - suppressed, row.counted().bytes());
      }
    }
    allowances.all().forEach(allowance -> allowance.harvest(to));
  }

  /**
   * Returns when the next temporary limit ends, by the steady clock; far ahead if there is none.
   */
  public long nextExpiry() {
    long next = Long.MAX_VALUE;
    for (LimitSet.Temporary set : limits.temporary().values()) {
      next = Math.min(next, set.limit().endsAt());
    }
    return next;
  }

  /** Ends the limits whose time is up. */
  public void expire(SuppressionSink to) {
    long now = ticker.steadyMillis();
    change(limits.without(set -> set.limit().endsAt() <= now), "its time is up", to);
  }

  /** Expires limits and evicts allowances. It is called about once a second, after a harvest. */
  public void tick(SuppressionSink to) {
    expire(to);
    boolean isRoomShort = allowances.isRoomForCausesShort();
    allowances.all().forEach(allowance -> allowance.tick(isRoomShort, to, writer));
    for (Allowance allowance : allowances.surplus()) {
      close(allowance, "starts afresh, since busier statements need its place", to);
    }
    AllowanceLookup current = lookup;
    if (current != null) {
      current.tick();
      floods = current.floods();
    }
  }

  /** Calls {@link Allowance#recheck} on every allowance. It must run at least twice a second. */
  public void recheck() {
    allowances.all().forEach(Allowance::recheck);
  }

  /** Returns what users are told of the limits that are in force now. */
  public LimitListing listing() {
    return new LimitListing(limits, allowances, ticker.steadyMillis());
  }

  /**
   * Switches to these limits. Outdated allowances are closed even if nothing changed, since a
   * logging thread may have just created one under the old limits.
   */
  @SuppressWarnings("ReferenceEquality")
  private void change(LimitSet next, String reason, SuppressionSink to) {
    if (next != limits) {
      if (!next.isEmpty()) {
        Preload.classes(
            Allowance.class,
            CauseCounters.class,
            Verdict.class,
            GeneratedNames.class,
            ConcurrentSkipListMap.class);
      }
      limits = next;
      floods = NO_FLOODS;
      lookup = next.isEmpty() ? null : new AllowanceLookup(next, allowances, new Wordings(capture));
    }
    for (Allowance allowance : allowances.all()) {
      Limit following = next.limitOf(allowance.logger, allowance.statement);
      if (!allowance.limit.equals(following)) {
        close(
            allowance,
            following == null ? LimitNotices.inFull(reason) : "has another limit from now on",
            to);
      }
    }
  }

  private void close(Allowance allowance, String outcome, SuppressionSink to) {
    allowance.close(outcome, to, writer);
    allowances.remove(allowance);
  }
}
