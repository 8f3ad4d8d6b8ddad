package dev.logcensus.internal.limit;

import dev.logcensus.internal.base.Ticker;
import dev.logcensus.internal.rules.Rate;
import dev.logcensus.internal.rules.Rules;
import dev.logcensus.internal.statement.Statement;
import dev.logcensus.internal.summary.Summary;
import java.time.Duration;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CopyOnWriteArraySet;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Holds the limits that are in force, and gives each limited statement its {@link Allowance}. A
 * logging thread calls only the methods that take no lock.
 */
public final class Limiter {
  private static final int MOST_TEMPORARY = 256;

  private final Ticker ticker;
  private final Consumer<Runnable> writer;
  private final Queue<Allowance> allowances = new ConcurrentLinkedQueue<>();
  private final Set<Runnable> observers = new CopyOnWriteArraySet<>();
  private final Map<Object, String> gaps = new ConcurrentHashMap<>();

  private volatile LimitSet limits = LimitSet.NONE;
  private volatile boolean isActive;
  private boolean observersKnowActive;

  /**
   * {@code writer} runs what writes to the application's log, which may block, on another thread.
   */
  public Limiter(Ticker ticker, Consumer<Runnable> writer) {
    this.ticker = ticker;
    this.writer = writer;
  }

  /** Whether any limit is set. */
  public boolean isActive() {
    return isActive;
  }

  /** Returns the limits in force. Each change makes a new instance. */
  public LimitSet limits() {
    return limits;
  }

  /**
   * Returns a statement's allowance under these limits, or null if none applies. It is {@code old}
   * if that has the same terms.
   *
   * @param logger the name as the framework has it
   * @param isConfirmed whether the statement's template may be shown
   */
  public @Nullable Allowance allowanceOf(
      LimitSet set,
      String logger,
      Statement statement,
      BooleanSupplier isConfirmed,
      @Nullable Allowance old) {
    Limit limit = set.limitOf(logger, statement);
    if (limit == null) {
      return null;
    }
    if (old != null && !old.isClosed && old.limit.equals(limit)) {
      return old;
    }
    Allowance made = new Allowance(logger, statement, isConfirmed, limit, ticker, writer);
    allowances.add(made);
    return made;
  }

  /** The observer is run after {@link #isActive} has changed, to add or remove its hooks. */
  public void addObserver(Runnable observer) {
    observers.add(observer);
  }

  public void removeObserver(Runnable observer) {
    observers.remove(observer);
  }

  /** To be called after each change, with no lock held. */
  public void notifyObservers() {
    synchronized (observers) {
      if (observersKnowActive != isActive) {
        observersKnowActive = !observersKnowActive;
        observers.forEach(Runnable::run);
      }
    }
  }

  /**
   * Records which calls one set of hooks cannot limit, as a sentence for the user. Null if it can
   * limit all, or is gone.
   */
  public void setGap(Object hooks, @Nullable String gap) {
    if (gap == null) {
      gaps.remove(hooks);
    } else {
      gaps.put(hooks, gap);
    }
  }

  public List<String> gaps() {
    return gaps.values().stream().distinct().sorted().toList();
  }

  public synchronized void use(Rules rules) {
    change(new LimitSet(rules, limits.temporary()), "the rules have changed");
  }

  /** Limits a statement of {@code summary} for some time, in place of any other limit. */
  public synchronized void limit(
      Statement statement, Summary summary, Rate rate, Duration duration) {
    Limit limit = Limit.of(rate, ticker.steadyMillis() + duration.toMillis(), statement, summary);
    LimitSet next = limits.with(new LimitSet.Temporary(statement, limit));
    if (next.temporary().size() > MOST_TEMPORARY) {
      throw new IllegalArgumentException(
          "at most %d statements can be limited one by one. Limit more with one rule in the rules file"
              .formatted(MOST_TEMPORARY));
    }
    change(next, "the limits have changed");
  }

  /** Lifts the temporary limits of the statements that are chosen, and returns those statements. */
  public synchronized List<Statement> lift(Predicate<Statement> isChosen, String reason) {
    List<Statement> lifted = limits.temporaryStatements().filter(isChosen).toList();
    change(limits.without(set -> lifted.contains(set.statement())), reason);
    return lifted;
  }

  /** The census is stopping. The limits of the rules begin anew if it is started again. */
  public synchronized void endAll() {
    String reason = "logcensus has stopped";
    lift(statement -> true, reason);
    allowances.forEach(allowance -> end(allowance, LimitNotices.inFull(reason)));
    allowances.clear();
    limits = new LimitSet(limits.rules(), Map.of());
  }

  /** Has each limit write its total to the application's log. The limits stay in force. */
  public synchronized void writeTotals() {
    allowances.forEach(allowance -> allowance.notices.writeTotal(writer));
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
  public synchronized void expire() {
    long now = ticker.steadyMillis();
    change(limits.without(set -> set.limit().endsAt() <= now), "its time is up");
  }

  /** Writes the notices that are due. It is called about once a second. */
  public synchronized void tick() {
    for (Iterator<Allowance> each = allowances.iterator(); each.hasNext(); ) {
      Allowance allowance = each.next();
      if (allowance.isClosed) {
        end(allowance, "starts afresh, since busier statements need its place");
        each.remove();
      } else {
        allowance.notices.tick(ticker.steadyMillis(), writer);
      }
    }
  }

  /** Returns what users are told of the limits that are in force now. */
  public LimitListing listing() {
    return new LimitListing(limits, allowances, ticker.steadyMillis());
  }

  private void change(LimitSet next, String reason) {
    limits = next;
    isActive = !next.isEmpty();
    for (Iterator<Allowance> each = allowances.iterator(); each.hasNext(); ) {
      Allowance allowance = each.next();
      Limit following = next.limitOf(allowance.logger, allowance.statement);
      if (!allowance.limit.equals(following)) {
        end(
            allowance,
            following == null ? LimitNotices.inFull(reason) : "has another limit from now on");
        each.remove();
      }
    }
  }

  private void end(Allowance allowance, String outcome) {
    allowance.isClosed = true;
    allowance.notices.end(outcome, writer);
  }
}
