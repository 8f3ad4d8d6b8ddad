package dev.logcensus.internal.limit;

import dev.logcensus.internal.base.Ticker;
import dev.logcensus.internal.capture.Capture;
import dev.logcensus.internal.capture.EventDetails;
import dev.logcensus.internal.capture.Preload;
import dev.logcensus.internal.capture.QueuedEvent;
import dev.logcensus.internal.capture.SuppressionCounter;
import dev.logcensus.internal.rules.LimitRule;
import dev.logcensus.internal.rules.Rate;
import dev.logcensus.internal.rules.Rules;
import dev.logcensus.internal.statement.Level;
import dev.logcensus.internal.statement.Statement;
import dev.logcensus.internal.summary.Row;
import dev.logcensus.internal.summary.Summary;
import dev.logcensus.internal.text.Printable;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.CopyOnWriteArraySet;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Stream;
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
    change(next, "another limit has replaced this one", to);
  }

  /** Lifts the temporary limits of the statements that are chosen, and returns those statements. */
  public List<Statement> lift(Predicate<Statement> isChosen, String reason, SuppressionSink to) {
    List<Statement> lifted = temporaryStatements().filter(isChosen).toList();
    change(limits.without(set -> lifted.contains(set.statement())), reason, to);
    return lifted;
  }

  /** The census is stopping. The limits of the rules begin anew if it is started again. */
  public void endAll(SuppressionSink to) {
    String reason = "logcensus has stopped";
    lift(statement -> true, reason, to);
    allowances.all().forEach(allowance -> close(allowance, reason, to));
  }

  /** Has each limit write its total to the application's log. The limits stay in force. */
  public void writeTotals() {
    allowances.all().forEach(allowance -> allowance.notices.writeTotal(writer));
  }

  /** Hands over what was suppressed. {@code written} holds what was not, since the last harvest. */
  public void harvest(Summary written, SuppressionSink to) {
    if (allowances.all().isEmpty()) {
      return;
    }
    for (Row row : written.rows()) {
      Allowance allowance = allowances.find(row.statement().id());
      if (allowance != null) {
        allowance.addWritten(row.counted());
      }
    }
    allowances.all().forEach(allowance -> allowance.harvest(to));
  }

  /** Expires limits and evicts allowances. It is called about once a second, after a harvest. */
  public void tick(SuppressionSink to) {
    long now = ticker.steadyMillis();
    change(limits.without(set -> set.limit().endsAt() <= now), "its time is up", to);
    boolean isRoomShort = allowances.isRoomForCausesShort();
    allowances.all().forEach(allowance -> allowance.tick(isRoomShort, to, writer));
    for (Allowance allowance : allowances.surplus()) {
      close(allowance, "busier statements need its place", to);
    }
    AllowanceLookup current = lookup;
    floods = current == null ? NO_FLOODS : current.floods();
  }

  /** Calls {@link Allowance#recheck} on every allowance. It must run at least twice a second. */
  public void recheck() {
    allowances.all().forEach(Allowance::recheck);
  }

  /** Marks the statements that are limited by their id, or whose events a rule is suppressing. */
  public void markLimited(Summary copy) {
    LimitSet current = limits;
    temporaryStatements().forEach(statement -> copy.suppressions().markLimited(statement.id()));
    for (Allowance allowance : allowances.all()) {
      String id = allowance.statement.hexId();
      if (allowance.notices.hasBegun()
          || current.rules().limits().stream()
              .anyMatch(rule -> !rule.id().isEmpty() && id.startsWith(rule.id()))) {
        copy.suppressions().markLimited(allowance.statement.id());
      }
    }
  }

  /**
   * Returns a line for each temporary limit, each statement that a rule is holding back, and each
   * rule.
   */
  public List<String> describe() {
    LimitSet current = limits;
    List<String> lines = new ArrayList<>();
    current.temporary().values().forEach(set -> lines.add(describe(set.statement(), set.limit())));
    allowances.all().stream()
        .filter(allowance -> !allowance.limit.isTemporary() && allowance.notices.hasBegun())
        .forEach(allowance -> lines.add(describe(allowance.statement, allowance.limit)));
    for (LimitRule rule : current.rules().limits()) {
      lines.add("Rule: " + rule.scope() + " is " + Limit.of(rule).describe(0));
    }
    return lines.stream().map(Printable::of).toList();
  }

  /** Completes the sentence "The statement is ...", if it is limited. */
  public Optional<String> termsOf(Statement statement) {
    return Optional.ofNullable(limits.limitOf(statement.logger(), statement))
        .map(limit -> limit.describe(ticker.steadyMillis()));
  }

  private String describe(Statement statement, Limit limit) {
    Allowance allowance = allowances.find(statement.id());
    return "%s is %s, %s suppressed so far: %s %s %s"
        .formatted(
            statement.hexId(),
            limit.describe(ticker.steadyMillis()),
            allowance == null ? 0 : allowance.notices.total(),
            statement.level(),
            statement.logger(),
            statement.template());
  }

  private Stream<Statement> temporaryStatements() {
    return limits.temporary().values().stream().map(LimitSet.Temporary::statement);
  }

  /**
   * Switches to these limits. Outdated allowances are closed even if nothing changed, since a
   * logging thread may have just created one under the old limits.
   */
  @SuppressWarnings("ReferenceEquality")
  private void change(LimitSet next, String reason, SuppressionSink to) {
    if (next != limits) {
      if (!next.isEmpty()) {
        Preload.classes(Allowance.class, CauseCounters.class, ConcurrentSkipListMap.class);
      }
      limits = next;
      floods = NO_FLOODS;
      lookup =
          next.isEmpty()
              ? null
              : new AllowanceLookup(next, allowances, new Wordings(capture.templates()));
    }
    for (Allowance allowance : allowances.all()) {
      if (!allowance.limit.equals(next.limitOf(allowance.logger, allowance.statement))) {
        close(allowance, reason, to);
      }
    }
  }

  private void close(Allowance allowance, String reason, SuppressionSink to) {
    allowance.close(reason, to, writer);
    allowances.remove(allowance);
  }
}
