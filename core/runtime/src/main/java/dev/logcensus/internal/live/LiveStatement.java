package dev.logcensus.internal.live;

import dev.logcensus.internal.code.Finding;
import dev.logcensus.internal.destination.Channel;
import dev.logcensus.internal.destination.DestinationTotals;
import dev.logcensus.internal.limit.Limiter;
import dev.logcensus.internal.limit.StatementLimits;
import dev.logcensus.internal.miner.GeneratedNames;
import dev.logcensus.internal.statement.Cause;
import dev.logcensus.internal.statement.Statement;
import dev.logcensus.internal.summary.Callers;
import java.util.Arrays;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicReferenceFieldUpdater;
import org.jspecify.annotations.Nullable;

/**
 * One statement of the running application, with its counters, its limit and its call sites. Any
 * thread may count and ask the limit, and none waits.
 *
 * <p>The {@link StatementTable} holds those without an exception, which are called plain. Each of
 * them holds the statements that have the same message {@linkplain #with with} an exception.
 */
@SuppressWarnings("ReferenceEquality") // There is one instance of each.
public final class LiveStatement {
  /**
   * Enough for 256 causes, both written and limited, and for the destinations. Up to here idle
   * counters stay, since they hold when a cause last had its trace.
   */
  private static final int LASTING_COUNTERS = 544;

  private static final int MOST_COUNTERS = 640;

  private static final int MOST_EXCEPTIONS = 256;
  private static final int STACKS_IN_A_RUN = 6;
  private static final int TEXTS_IN_A_RUN = 256;
  private static final int USUAL_TEXT_GAP = 64;

  private static final Counter[] NO_COUNTERS = {};
  private static final LiveStatement[] NO_EXCEPTIONS = {};

  private static final AtomicReferenceFieldUpdater<LiveStatement, Counter[]> COUNTERS =
      AtomicReferenceFieldUpdater.newUpdater(LiveStatement.class, Counter[].class, "counters");
  private static final AtomicReferenceFieldUpdater<LiveStatement, LiveStatement[]> EXCEPTIONS =
      AtomicReferenceFieldUpdater.newUpdater(
          LiveStatement.class, LiveStatement[].class, "exceptions");
  private static final AtomicReferenceFieldUpdater<LiveStatement, StatementLimits> LIMITS =
      AtomicReferenceFieldUpdater.newUpdater(LiveStatement.class, StatementLimits.class, "limits");

  public final LiveLogger logger;
  public final CallSites sites;

  /** The very instance of its format string, or of its template. */
  final String text;

  /** Picks the events whose stack is read. Only that of a plain statement is used. */
  private final Sampler stacks;

  /** Picks the messages that variants are mined from. Null unless the code has no words. */
  private final @Nullable Sampler texts;

  private final Statement statement;
  private final LiveStatement plain;

  /** The class as the event has it, with its generated parts. */
  private final @Nullable String exception;

  // These two are null once nothing more may be added, because nobody would harvest it.
  private volatile Counter @Nullable [] counters = NO_COUNTERS;
  private volatile LiveStatement @Nullable [] exceptions = NO_EXCEPTIONS;

  private volatile StatementLimits limits = StatementLimits.NONE;

  /**
   * Of a plain statement: the one that its events belong to. It is null while a string only seems
   * to be a constant, and another statement if the code shows that it is none.
   */
  private volatile @Nullable LiveStatement countsAs;

  private volatile LiveLogger.@Nullable Question question;

  boolean hasArguments;

  /** Whether it has left the table, and is to be closed. */
  volatile boolean isVacated;

  // Only the summarizer touches these.
  double activity = 1;
  private long tickEvents;
  private @Nullable DestinationTotals totals;
  private Counter[] closedCounters = NO_COUNTERS;
  private LiveStatement[] closedExceptions = NO_EXCEPTIONS;

  private LiveStatement(
      LiveLogger logger,
      String text,
      Statement statement,
      CallSites sites,
      @Nullable LiveStatement plain,
      @Nullable String exception) {
    this.logger = logger;
    this.text = text;
    this.statement = statement;
    this.sites = sites;
    this.stacks =
        new Sampler(Callers.matterFor(statement) ? Callers.SURELY_SAMPLED : STACKS_IN_A_RUN);
    this.plain = plain == null ? this : plain;
    this.exception = exception;
    this.texts = statement.origin() == Statement.Origin.TEXT ? new Sampler(TEXTS_IN_A_RUN) : null;
  }

  static LiveStatement unknownOf(LiveLogger logger) {
    Statement none = Statement.text(logger.name, logger.level, null);
    return new LiveStatement(logger, "", none, new CallSites(null), null, null);
  }

  static LiveStatement of(LiveLogger logger, Finding finding) {
    Statement found = finding.statement(logger.name, logger.level, null);
    LiveStatement made =
        new LiveStatement(
            logger, finding.template(), found, new CallSites(finding.source()), null, null);
    made.confirm();
    return made;
  }

  /** Makes the statement that an interned string is, if the code shows it to be a constant. */
  static LiveStatement presumedLiteral(
      LiveLogger logger,
      String text,
      boolean hasArguments,
      LiveLogger.@Nullable Question question,
      boolean isCertain) {
    Statement literal = Statement.literal(logger.name, logger.level, text, null);
    LiveStatement made = new LiveStatement(logger, text, literal, new CallSites(null), null, null);
    made.countsAs = isCertain ? made : null;
    made.question = question;
    made.hasArguments = hasArguments;
    return made;
  }

  public Statement statement() {
    return statement;
  }

  public boolean isUnknown() {
    return plain == logger.unknown;
  }

  /** Whether it is unknown, or its code has no words. */
  public boolean isText() {
    return texts != null;
  }

  /** Whether the code has been seen to hold its template. Only then may that be shown. */
  public boolean isConfirmed() {
    return plain.countsAs == plain;
  }

  /** Of a plain statement: whether its text has proved to be no constant. */
  public boolean isRefuted() {
    LiveStatement target = countsAs;
    return target != this && target != null;
  }

  /** Returns the statement that its events belong to, or null if that is not known yet. */
  public @Nullable LiveStatement countsAs() {
    LiveStatement target = plain.countsAs;
    return target == null ? null : target == plain ? this : target.with(exception);
  }

  /** Returns the statement that has the message of {@code other} and the exception of this one. */
  public LiveStatement withMessageOf(LiveStatement other) {
    return other.with(exception);
  }

  /** Says that its text is a constant of the code. */
  public void confirm() {
    plain.countsAs = plain;
  }

  void countAs(LiveStatement target) {
    plain.countsAs = target;
  }

  LiveStatement plain() {
    return plain;
  }

  /** Whether the statement was made with this question, and the table has taken it. */
  public boolean awaits(LiveLogger.Question candidate) {
    return question == candidate && isInTable();
  }

  /** Whether its code is still to be read. */
  boolean isAwaitingCode() {
    LiveLogger.Question asked = plain.question;
    return plain.isInTable() && asked != null && asked.isOpen();
  }

  /** False if its events must be queued, because their details need the statement at once. */
  public boolean countsInPlace(boolean hasContext) {
    return plain.countsAs != null || (isUnknown() ? logger.isIgnored : !hasContext);
  }

  /** Returns for how many events this one's stack stands, or 0 if it is not to be read. */
  public int drawStack() {
    return stacks.draw();
  }

  /** Returns for how many events this one's message stands, or 0 if no variant is to be mined. */
  public int drawText() {
    return texts == null ? 0 : texts.draw();
  }

  /** Of a plain statement, returns the one with the same message and this class of exception. */
  public LiveStatement with(@Nullable String className) {
    if (className == null) {
      return this;
    }
    while (true) {
      LiveStatement[] known = exceptions;
      for (int i = 0; known != null && i < known.length; i++) {
        if (className.equals(known[i].exception)) {
          return known[i];
        }
      }
      Statement whole =
          Statement.of(
              statement.logger(),
              statement.level(),
              statement.template(),
              GeneratedNames.className(className),
              statement.origin(),
              0);
      LiveStatement made = new LiveStatement(logger, text, whole, sites, this, className);
      if (known == null || known.length >= MOST_EXCEPTIONS || !logger.take(made.footprint())) {
        return made.neverHarvested();
      }
      if (EXCEPTIONS.compareAndSet(this, known, plus(known, made))) {
        return made;
      }
    }
  }

  /** Returns the counter, which refuses every event if there is no room for it. */
  public Counter counter(Channel channel, @Nullable Cause cause) {
    while (true) {
      Counter[] known = counters;
      for (int i = 0; known != null && i < known.length; i++) {
        if (known[i].channel == channel && isSame(known[i].cause, cause)) {
          return known[i];
        }
      }
      boolean fits =
          known != null && known.length < MOST_COUNTERS && logger.take(Counter.FOOTPRINT);
      Counter made = new Counter(this, channel, cause, fits);
      if (known == null || !fits || COUNTERS.compareAndSet(this, known, plus(known, made))) {
        return made;
      }
    }
  }

  /** Returns the limits that it has now. */
  public StatementLimits limits(Limiter limiter) {
    StatementLimits known = limits;
    if (known.areCurrent(limiter)) {
      return known;
    }
    if (counters == null) {
      return StatementLimits.NONE;
    }
    StatementLimits next =
        isUnknown()
            ? limiter.limitsOfUnknown(logger.rawName, logger.level)
            : limiter.limitsOf(logger.rawName, statement, this::isConfirmed, known);
    if (LIMITS.compareAndSet(this, known, next)) {
      known.discardFor(next);
    } else {
      next.discardFor(known);
    }
    return limits(limiter);
  }

  /**
   * Returns its totals by destination, for the summarizer. Null if the table had no room for it.
   */
  public @Nullable DestinationTotals totals() {
    if (totals == null && (isInTable() || plain.isVacated || this == logger.unknown)) {
      totals = new DestinationTotals();
    }
    return totals;
  }

  /** Hands over what it and its exceptions have counted. */
  void harvest(Counter.Harvest to) {
    for (Counter counter : Objects.requireNonNullElse(counters, NO_COUNTERS)) {
      tickEvents += counter.harvest(false, to);
    }
    for (LiveStatement other : Objects.requireNonNullElse(exceptions, NO_EXCEPTIONS)) {
      other.harvest(to);
    }
  }

  /** Ends a second, and returns how many events it and its exceptions had in it. */
  long endTick(Counter.Harvest to) {
    long events = tickEvents;
    tickEvents = 0;
    if (texts != null) {
      texts.shortenGapTo(Math.max(USUAL_TEXT_GAP, events / TEXTS_IN_A_RUN));
    }
    sealClosedCounters(to);
    Counter[] open = Objects.requireNonNullElse(counters, NO_COUNTERS);
    if (open.length > LASTING_COUNTERS) {
      // Causes that have stopped make room for new ones.
      Counter[] busy = Arrays.stream(open).filter(it -> it.wasUsed).toArray(Counter[]::new);
      Counter[] idle = Arrays.stream(open).filter(it -> !it.wasUsed).toArray(Counter[]::new);
      closedCounters = COUNTERS.compareAndSet(this, open, busy) ? idle : NO_COUNTERS;
      sealClosedCounters(to);
    }
    for (Counter counter : Objects.requireNonNullElse(counters, NO_COUNTERS)) {
      counter.wasUsed = false;
    }
    for (LiveStatement other : Objects.requireNonNullElse(exceptions, NO_EXCEPTIONS)) {
      events += other.endTick(to);
    }
    return events;
  }

  /** Hands over the last counts, and ends its limit. If this throws, it can be repeated. */
  void close(Counter.Harvest to) {
    sealClosedCounters(to);
    if (counters != null) {
      closedCounters = COUNTERS.getAndSet(this, null);
    }
    sealClosedCounters(to);
    if (exceptions != null) {
      closedExceptions = EXCEPTIONS.getAndSet(this, null);
    }
    for (LiveStatement other : closedExceptions) {
      other.close(to);
    }
    LIMITS.getAndSet(this, StatementLimits.NONE).discardFor(StatementLimits.NONE);
  }

  public boolean isInTable() {
    return counters != null;
  }

  /** Marks a statement that no table holds. Its events are queued. */
  LiveStatement neverHarvested() {
    counters = null;
    exceptions = null;
    return this;
  }

  public int footprint() {
    int bytes = 260 + (limits == StatementLimits.NONE ? 0 : limits.footprint());
    bytes += totals == null ? 0 : totals.footprint();
    bytes += plain == this ? text.length() + sites.footprint() : 0;
    for (Counter counter : Objects.requireNonNullElse(counters, NO_COUNTERS)) {
      bytes += Counter.FOOTPRINT + counter.limitFootprint();
    }
    for (LiveStatement other : Objects.requireNonNullElse(exceptions, NO_EXCEPTIONS)) {
      bytes += other.footprint();
    }
    return bytes;
  }

  private void sealClosedCounters(Counter.Harvest to) {
    for (Counter counter : closedCounters) {
      counter.harvest(true, to);
    }
    closedCounters = NO_COUNTERS;
  }

  private static boolean isSame(@Nullable Cause one, @Nullable Cause other) {
    return one == other || (one != null && other != null && one.id() == other.id());
  }

  private static <T> T[] plus(T[] array, T last) {
    T[] longer = Arrays.copyOf(array, array.length + 1);
    longer[array.length] = last;
    return longer;
  }
}
