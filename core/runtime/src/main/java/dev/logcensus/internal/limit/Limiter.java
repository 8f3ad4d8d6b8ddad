package dev.logcensus.internal.limit;

import dev.logcensus.internal.base.Ticker;
import dev.logcensus.internal.rules.LimitRule;
import dev.logcensus.internal.rules.Rate;
import dev.logcensus.internal.rules.Rules;
import dev.logcensus.internal.rules.Sample;
import dev.logcensus.internal.rules.TraceRate;
import dev.logcensus.internal.statement.Level;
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
import java.util.function.BiPredicate;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Holds the limits that are in force, and gives each statement its {@link StatementLimits}. A
 * logging thread calls only the methods that take no lock.
 */
public final class Limiter {
  private static final int MOST_TEMPORARY = 256;

  private final Ticker ticker;
  private final Consumer<Runnable> writer;
  private final Queue<Allowance> allowances = new ConcurrentLinkedQueue<>();

  /** The notices of each sample and rate of traces, which all its statements share. */
  private final Map<Limit, LimitNotices> shared = new ConcurrentHashMap<>();

  private final Set<Runnable> observers = new CopyOnWriteArraySet<>();
  private final Map<Object, String> gaps = new ConcurrentHashMap<>();

  private volatile LimitSet limits = LimitSet.NONE;
  private volatile boolean isActive;
  private LimitSet observed = LimitSet.NONE;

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

  public boolean limitsTraces() {
    return shared.values().stream().anyMatch(LimitNotices::isOfTraces);
  }

  /** Returns the limits in force. Each change makes a new instance. */
  LimitSet limits() {
    return limits;
  }

  /**
   * Returns a statement's limits. Its rate keeps its state from {@code old}, if it is the same.
   *
   * @param logger the name as the framework has it
   * @param isConfirmed whether the statement's template may be shown
   */
  public StatementLimits limitsOf(
      String logger, Statement statement, BooleanSupplier isConfirmed, StatementLimits old) {
    LimitSet set = limits;
    Limit rate = set.limitOf(Rate.class, logger, statement);
    Allowance allowance = rate == null ? null : old.allowance;
    if (rate != null
        && (allowance == null || allowance.notices.isClosed() || allowance.notices.limit != rate)) {
      var notices = new LimitNotices("statement " + statement.hexId(), rate, ticker, writer);
      allowance = new Allowance(logger, statement, isConfirmed, notices, ticker);
      allowances.add(allowance);
    }
    return new StatementLimits(
        set,
        statement,
        noticesOf(set.limitOf(Sample.class, logger, statement)),
        allowance,
        noticesOf(set.limitOf(TraceRate.class, logger, statement)),
        ticker);
  }

  /** The same for the events whose statement is not known yet. They have no rate to share. */
  public StatementLimits limitsOfUnknown(String logger, Level level) {
    LimitSet set = limits;
    return new StatementLimits(
        set,
        null,
        noticesOf(set.limitOfAll(Sample.class, logger, level)),
        null,
        noticesOf(set.limitOfAll(TraceRate.class, logger, level)),
        ticker);
  }

  /** The observer is run after the limits have changed, to add or remove its hooks. */
  public void addObserver(Runnable observer) {
    observers.add(observer);
  }

  public void removeObserver(Runnable observer) {
    observers.remove(observer);
  }

  /** To be called after each change, with no lock held. */
  public void notifyObservers() {
    synchronized (observers) {
      LimitSet current = limits;
      if (!observed.all.equals(current.all)) {
        observed = current;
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
    change(limits.with(rules), "the rules have changed");
  }

  /**
   * Sets a limit for some time, ahead of those of the rules, and returns a sentence that says so.
   *
   * @param statement the one that the rule's id names, if it has an id
   */
  public synchronized String limit(
      LimitRule rule, @Nullable Statement statement, Summary summary, Duration duration) {
    long now = ticker.steadyMillis();
    Limit limit = new Limit(rule, statement, now + duration.toMillis(), summary);
    LimitSet next = limits.with(limit);
    if (next.temporary().size() > MOST_TEMPORARY) {
      throw new IllegalArgumentException(
          "at most %d limits can be set one by one. Limit more statements at once by their logger, or with one rule in the rules file"
              .formatted(MOST_TEMPORARY));
    }
    change(next, "the limits have changed");
    return limit.subject() + " is " + limit.describe(now);
  }

  /**
   * Lifts the operator's limits that are chosen, by their rule and any one statement that they are
   * for. Returns what they were for.
   */
  public synchronized List<String> lift(
      BiPredicate<LimitRule, @Nullable Statement> isChosen, String reason) {
    List<Limit> lifted =
        limits.temporary().stream().filter(it -> isChosen.test(it.rule, it.statement)).toList();
    change(limits.without(lifted), reason);
    return lifted.stream()
        .map(it -> it.statement == null ? it.subject() : it.statement.hexId())
        .distinct()
        .toList();
  }

  /** The census is stopping. The limits of the rules begin anew if it is started again. */
  public synchronized void endAll() {
    Rules rules = limits.rules;
    change(LimitSet.NONE, "logcensus has stopped");
    use(rules);
  }

  /** Has each limit write its total to the application's log. The limits stay in force. */
  public synchronized void writeTotals() {
    allowances.forEach(allowance -> allowance.notices.writeTotal());
    shared.values().forEach(LimitNotices::writeTotal);
  }

  /**
   * Returns when the next temporary limit ends, by the steady clock; far ahead if there is none.
   */
  public long nextExpiry() {
    long next = Long.MAX_VALUE;
    for (Limit limit : limits.all) {
      next = Math.min(next, limit.endsAt);
    }
    return next;
  }

  /** Ends the limits whose time is up. */
  public synchronized void expire() {
    change(
        limits.without(limits.all.stream().filter(it -> it.hasEnded(ticker)).toList()),
        "its time is up");
  }

  /** Writes the notices that are due. It is called about once a second. */
  public synchronized void tick() {
    for (Iterator<Allowance> each = allowances.iterator(); each.hasNext(); ) {
      LimitNotices notices = each.next().notices;
      if (notices.isClosed()) {
        notices.end("starts afresh, since busier statements need its place");
        each.remove();
      } else {
        notices.tick();
      }
    }
    shared.values().forEach(LimitNotices::tick);
  }

  /** Returns what users are told of the limits that are in force now. */
  public LimitListing listing() {
    return new LimitListing(limits, allowances, shared, ticker.steadyMillis());
  }

  /** Null also for a limit that has just ended. */
  private @Nullable LimitNotices noticesOf(@Nullable Limit limit) {
    return limit == null ? null : shared.get(limit);
  }

  private void change(LimitSet next, String reason) {
    for (Limit limit : next.all) {
      if (!(limit.rule.remedy() instanceof Rate)) {
        shared.computeIfAbsent(limit, it -> new LimitNotices(it.subject(), it, ticker, writer));
      }
    }
    isActive = !next.all.isEmpty();
    limits = next;
    for (Iterator<Allowance> each = allowances.iterator(); each.hasNext(); ) {
      Allowance allowance = each.next();
      Limit following = next.limitOf(Rate.class, allowance.logger, allowance.statement);
      if (following != allowance.notices.limit) {
        end(allowance.notices, following != null, reason);
        each.remove();
      }
    }
    for (LimitNotices notices : List.copyOf(shared.values())) {
      if (!next.all.contains(notices.limit)) {
        end(
            notices,
            next.all.stream().anyMatch(it -> it.rule.includes(notices.limit.rule)),
            reason);
        shared.remove(notices.limit);
      }
    }
  }

  private static void end(LimitNotices notices, boolean isFollowed, String reason) {
    notices.close();
    notices.end(isFollowed ? "has another limit from now on" : notices.lifted(reason));
  }
}
