package dev.logcensus.internal.aggregate;

import dev.logcensus.internal.base.Faults;
import dev.logcensus.internal.capture.Capture;
import dev.logcensus.internal.capture.Counter;
import dev.logcensus.internal.capture.KnownTemplates;
import dev.logcensus.internal.capture.LoggedException;
import dev.logcensus.internal.capture.QueuedEvent;
import dev.logcensus.internal.limit.Limiter;
import dev.logcensus.internal.rules.LogType;
import dev.logcensus.internal.rules.Rules;
import dev.logcensus.internal.sketch.RequestSample;
import dev.logcensus.internal.statement.Cause;
import dev.logcensus.internal.statement.Level;
import dev.logcensus.internal.statement.Statement;
import dev.logcensus.internal.summary.RecoverableSummary;
import dev.logcensus.internal.summary.Summary;
import java.util.ArrayDeque;
import java.util.Map;
import java.util.Objects;
import java.util.Queue;
import java.util.WeakHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Classifies captured events and adds them to the summary of the current piece. A piece is a short
 * interval, usually a second, which {@link History} then adds to the windows.
 */
final class EventAggregator implements Capture.Sink, Limiter.SuppressionSink {
  private static final int MOST_EARLY_WRITES = 64;

  private final LoggerCache loggers = new LoggerCache();
  private final CallSites sites = new CallSites();
  private final VariantMiner variants = new VariantMiner();
  private final LargestChannel largest = new LargestChannel();

  /** The statement of each counter, by its first event, for as long as the counter lives. */
  private final Map<QueuedEvent, Statement> counted = new WeakHashMap<>();

  /** Writes that may have overtaken the first event of their statement, which has the stack. */
  private final Queue<QueuedEvent> earlyWrites = new ArrayDeque<>(MOST_EARLY_WRITES);

  private final StatementResolver resolver;
  private final RequestSample requests;
  private final Faults faults;
  private Rules rules = Rules.DEFAULT;
  private ContextKey[] contextKeys = {};
  private RecoverableSummary piece;

  /** What went wrong after an event was counted, while its details were being added. */
  private @Nullable Throwable detailsFault;

  private long steadyMillis;

  EventAggregator(KnownTemplates templates, RequestSample requests, Faults faults) {
    this.resolver = new StatementResolver(templates, sites);
    this.requests = requests;
    this.faults = faults;
    this.piece = emptyPiece();
  }

  /** Switches to new rules. It must be called between pieces. */
  void use(Rules newRules) {
    rules = newRules;
    contextKeys =
        newRules.contextKeys().stream()
            .map(key -> new ContextKey(key, newRules))
            .toArray(ContextKey[]::new);
    loggers.use(newRules);
    variants.use(newRules);
    piece = emptyPiece();
  }

  void setTime(long nowMillis) {
    steadyMillis = nowMillis;
  }

  /** Returns what the current piece holds so far. */
  Summary piece() {
    return piece.repaired();
  }

  /** Ends the current piece and returns it, or null if nothing happened in it. */
  @Nullable Summary cut() {
    for (QueuedEvent write = earlyWrites.poll(); write != null; write = earlyWrites.poll()) {
      LoggerCache.CachedLogger logger = loggers.of(write.logger(), write.level());
      count(write.channel(), resolve(logger, write), logger, 1, write.bytes());
    }
    for (ContextKey use : contextKeys) {
      use.forgetValue();
    }
    Summary finished = piece.repaired();
    if (detailsFault != null) {
      finished.contexts().addUnexamined(1);
      finished.causes().addUnreadEverywhere();
      faults.add(detailsFault);
      detailsFault = null;
    }
    if (finished.isEmpty()) {
      return null;
    }
    sites.addTo(finished);
    loggers.endTick();
    piece = emptyPiece();
    return finished;
  }

  void endTick() {
    largest.endTick();
    variants.endTick();
  }

  @Override
  public void queued(QueuedEvent event) {
    LoggerCache.CachedLogger logger = loggers.of(event.logger(), event.level());
    if (logger.type.ignored()) {
      piece.repaired().addIgnored(eventsOn(event.channel(), 1));
      return;
    }
    Statement statement = resolve(logger, event);
    boolean isWrite = event.channel() != Capture.EVENTS && event.channel() != Capture.CALLS;
    if (statement == null && isWrite && earlyWrites.size() < MOST_EARLY_WRITES) {
      earlyWrites.add(event);
      return;
    }
    count(event.channel(), statement, logger, 1, event.bytes());
    try {
      if (statement != null && event.channel() == Capture.EVENTS) {
        addCause(statement, event, 1);
        // The counter of a format string has the text of all its events, and needs no sample for
        // that.
        variants.add(
            statement, event, event.match() != null ? event.weight() : 1, piece.repaired());
      }
      @Nullable String[] context = event.context();
      for (int i = 0; context != null && i < context.length; i += 2) {
        String key = context[i];
        String value = context[i + 1];
        if (key != null && value != null) {
          addValue(statement, logger.type, key, value);
        }
      }
    } catch (RuntimeException | Error fault) {
      // The event is already counted, so this method must not throw, or it would be repeated.
      detailsFault = fault;
    }
  }

  @Override
  public void counted(Counter counter, long events, long bytes) {
    QueuedEvent first = counter.firstEvent();
    LoggerCache.CachedLogger logger = loggers.of(first.logger(), first.level());
    if (logger.type.ignored()) {
      piece.repaired().addIgnored(eventsOn(first.channel(), events));
      return;
    }
    // A counter without a template may be that of a constant, whose stack has been read since.
    Statement known = counted.get(first);
    if (known != null && known.origin() == Statement.Origin.TEXT && first.match() == null) {
      counted.remove(first);
    }
    Statement statement = statementOf(logger, first);
    count(first.channel(), statement, logger, events, bytes);
    try {
      if (statement != null && first.channel() == Capture.EVENTS) {
        addCause(statement, first, events);
        if (first.match() == null) {
          variants.add(statement, first, events, piece.repaired());
        }
      }
    } catch (RuntimeException | Error fault) {
      detailsFault = fault;
    }
  }

  @Override
  public void suppressed(QueuedEvent first, long events, long bytesSaved) {
    LoggerCache.CachedLogger logger = loggers.of(first.logger(), first.level());
    Statement statement = Objects.requireNonNull(first.statement());
    if (logger.type.ignored()) {
      piece.repaired().addIgnored(events);
      return;
    }
    piece.add(statement, logger.type, events, 0);
    try {
      piece.repaired().suppressions().add(statement, events, bytesSaved);
      addCause(statement, first, events);
    } catch (RuntimeException | Error fault) {
      detailsFault = fault;
    }
  }

  @Override
  public void valued(Counter counter, String key, String value) {
    try {
      QueuedEvent first = counter.firstEvent();
      LoggerCache.CachedLogger logger = loggers.of(first.logger(), first.level());
      if (!logger.type.ignored()) {
        addValue(statementOf(logger, first), logger.type, key, value);
      }
    } catch (RuntimeException | Error fault) {
      detailsFault = fault;
    }
  }

  @Override
  public void shed(int channel, String rawLogger, Level level, long events, long bytes) {
    LoggerCache.CachedLogger logger = loggers.of(rawLogger, level);
    if (logger.type.ignored()) {
      piece.repaired().addIgnored(eventsOn(channel, events));
    } else {
      count(channel, null, logger, events, bytes);
    }
  }

  @Override
  public void shed(LogType type, Level level, long events, long bytes) {
    if (type.ignored()) {
      piece.repaired().addIgnored(events);
    } else {
      piece.addShed(null, level, type, events, bytes);
    }
  }

  @Override
  public void contextShed(long events) {
    piece.repaired().contexts().addUnexamined(events);
  }

  private @Nullable Statement statementOf(
      LoggerCache.CachedLogger logger, QueuedEvent firstOfCounter) {
    Statement statement = counted.get(firstOfCounter);
    if (statement == null) {
      // Whatever flood the logger has, its counters are few enough to be examined in full.
      logger.builtInARow = 0;
      statement = resolve(logger, firstOfCounter);
      if (statement != null) {
        counted.put(firstOfCounter, statement);
      }
    }
    return statement;
  }

  /** Null if the statement is not known, or looking for it fails. */
  private @Nullable Statement resolve(LoggerCache.CachedLogger logger, QueuedEvent event) {
    try {
      return resolver.resolve(logger, event);
    } catch (RuntimeException | Error fault) {
      faults.add(fault);
      return null;
    }
  }

  /**
   * Counts events. Those without a statement, which we had no room for or failed to examine, count
   * as shed: they are in the totals but in no row.
   */
  private void count(
      int channel,
      @Nullable Statement statement,
      LoggerCache.CachedLogger logger,
      long calls,
      long bytes) {
    if (channel == Capture.CALLS) {
      return;
    }
    long events = eventsOn(channel, calls);
    long key =
        statement != null ? statement.id() : 8L * logger.name.hashCode() + logger.level.ordinal();
    long added = largest.add(key, channel, bytes);
    if (events == 0 && added == 0) {
      return;
    }
    if (statement == null) {
      piece.addShed(logger.name, logger.level, logger.type, events, added);
    } else {
      piece.add(statement, logger.type, events, added);
    }
  }

  private static long eventsOn(int channel, long calls) {
    return channel == Capture.EVENTS ? calls : 0;
  }

  private void addCause(Statement statement, QueuedEvent event, long events) {
    LoggedException exception = event.exception();
    if (exception != null) {
      Cause cause = exception.cause();
      if (cause == null) {
        piece.repaired().causes().addUnread(statement);
      } else {
        piece.repaired().causes().add(statement, cause, events);
      }
    }
  }

  private void addValue(@Nullable Statement statement, LogType type, String key, String value) {
    if (statement == null) {
      contextShed(1);
      return;
    }
    for (ContextKey use : contextKeys) {
      if (use.key.equals(key)) {
        use.add(value, statement, type, piece.repaired().contexts(), requests, steadyMillis);
      }
    }
  }

  private RecoverableSummary emptyPiece() {
    return new RecoverableSummary(new Summary(rules.epsilon()), faults);
  }
}
