package dev.logcensus.internal.aggregate;

import dev.logcensus.internal.base.Faults;
import dev.logcensus.internal.capture.Backlog;
import dev.logcensus.internal.capture.QueuedEvent;
import dev.logcensus.internal.live.Channel;
import dev.logcensus.internal.live.Counter;
import dev.logcensus.internal.live.LiveLogger;
import dev.logcensus.internal.live.LiveStatement;
import dev.logcensus.internal.live.StatementTable;
import dev.logcensus.internal.rules.LogType;
import dev.logcensus.internal.rules.Rules;
import dev.logcensus.internal.sketch.RequestSample;
import dev.logcensus.internal.statement.Cause;
import dev.logcensus.internal.statement.Statement;
import dev.logcensus.internal.summary.RecoverableSummary;
import dev.logcensus.internal.summary.Summary;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Classifies captured events and adds them to the summary of the current piece. A piece is a short
 * interval, usually a second, which {@link History} then adds to the windows.
 */
final class EventAggregator implements Backlog.Sink {
  private final VariantMiner variants = new VariantMiner();
  private final LargestChannel largest = new LargestChannel();
  private final StatementTable statements;
  private final RequestSample requests;
  private final Faults faults;
  private Rules rules = Rules.DEFAULT;
  private ContextKey[] contextKeys = {};
  private RecoverableSummary piece;

  /** What went wrong after an event was counted, while its details were being added. */
  private @Nullable Throwable detailsFault;

  private long steadyMillis;

  /** The loggers whose unknown events must wait, because their code is being read. */
  private Set<LiveLogger> inDoubt = Set.of();

  /** Whether a write may wait for the first event of its statement, which it may have overtaken. */
  private boolean mayWritesWait;

  EventAggregator(StatementTable statements, RequestSample requests, Faults faults) {
    this.statements = statements;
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
    variants.use(newRules);
    piece = emptyPiece();
  }

  /** Says how things stand for the events that come next. */
  void prepare(long nowMillis, Set<LiveLogger> loggersInDoubt, boolean endsPiece) {
    steadyMillis = nowMillis;
    inDoubt = loggersInDoubt;
    mayWritesWait = !endsPiece;
  }

  /** Returns what the current piece holds so far. */
  Summary piece() {
    return piece.repaired();
  }

  /** Ends the current piece and returns it, or null if nothing happened in it. */
  @Nullable Summary cut() {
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
    piece = emptyPiece();
    return finished;
  }

  void endTick() {
    largest.endTick();
    variants.endTick();
  }

  @Override
  public boolean queued(QueuedEvent event) {
    Counter counter = event.counter();
    LiveStatement statement = counter.statement().isUnknown() ? findLate(event) : settled(counter);
    if (statement == null) {
      return false;
    }
    if (!count(counter, statement, 1, event.bytes())) {
      return true;
    }
    try {
      String message = event.message();
      int weight =
          message != null && counter.channel() == Channel.EVENTS ? statement.drawText() : 0;
      if (message != null && weight > 0) {
        addVariant(statement, message, weight);
      }
      @Nullable String[] context = event.context();
      for (int i = 0; context != null && i < context.length; i += 2) {
        String key = context[i];
        String value = context[i + 1];
        if (key != null && value != null) {
          addValue(statement, key, value);
        }
      }
    } catch (RuntimeException | Error fault) {
      // The event is already counted, so this method must not throw, or it would be repeated.
      detailsFault = fault;
    }
    return true;
  }

  @Override
  public void counted(Counter counter, long events, long bytes) {
    LiveStatement counting = counter.statement();
    LiveStatement statement = Objects.requireNonNull(settled(counter));
    // An interned message that is no constant was not sampled, but its counter has its text. That
    // may
    // quote an exception's message, which only the event could have told.
    boolean isVariant =
        !statement.equals(counting)
            && counter.channel() == Channel.EVENTS
            && counting.statement().exception() == null;
    if (count(counter, statement, events, bytes) && isVariant) {
      try {
        addVariant(statement, counting.statement().template(), events);
      } catch (RuntimeException | Error fault) {
        detailsFault = fault;
      }
    }
  }

  @Override
  public void valued(Counter counter, String key, String value) {
    try {
      addValue(Objects.requireNonNull(settled(counter)), key, value);
    } catch (RuntimeException | Error fault) {
      detailsFault = fault;
    }
  }

  @Override
  public void sampled(Counter counter, String message, int weight) {
    addVariant(counter.statement(), message, weight);
  }

  @Override
  public void contextShed(long events) {
    piece.repaired().contexts().addUnexamined(events);
  }

  private @Nullable LiveStatement settled(Counter counter) {
    return statements.settle(counter.statement(), inDoubt);
  }

  /**
   * Returns the statement of an event that came before its code was read; the unknown one if
   * nothing names it, and null if it must wait.
   */
  private @Nullable LiveStatement findLate(QueuedEvent event) {
    LiveStatement unknown = event.counter().statement();
    LiveLogger logger = unknown.logger;
    LiveStatement found = statements.ofConstant(logger, event.text());
    if (found == null) {
      found = statements.matching(logger, event.text(), event.hasArguments());
    }
    if (found == null) {
      if (inDoubt.contains(logger) || (mayWritesWait && !event.counter().channel().hasEvents())) {
        return null;
      }
      found = statements.closest(logger, event.text(), event.hasArguments());
    }
    return found == null ? unknown : statements.settle(unknown.withMessageOf(found), inDoubt);
  }

  /**
   * Adds to the piece, and returns false if there is no row to add details to. Events of the
   * unknown statement count as shed: they are in the totals but in no row.
   */
  private boolean count(Counter counter, LiveStatement live, long calls, long bytes) {
    Channel channel = counter.channel();
    LiveLogger logger = live.logger;
    LogType type = logger.type(rules);
    long events = channel.hasEvents() ? calls : 0;
    if (type.ignored()) {
      piece.repaired().addIgnored(events);
      return false;
    }
    Statement statement = live.statement();
    long key =
        live.isUnknown() ? 8L * logger.name.hashCode() + logger.level.ordinal() : statement.id();
    long added = channel == Channel.SUPPRESSED ? 0 : largest.add(key, channel, bytes);
    if (events == 0 && added == 0) {
      return false;
    }
    if (live.isUnknown()) {
      piece.addShed(logger.isOverflow() ? null : logger.name, logger.level, type, events, added);
      return true;
    }
    piece.add(statement, type, events, added);
    try {
      addDetails(counter, live, events, added);
    } catch (RuntimeException | Error fault) {
      detailsFault = fault;
    }
    return true;
  }

  private void addDetails(Counter counter, LiveStatement live, long events, long bytes) {
    Summary summary = piece.repaired();
    Statement statement = live.statement();
    if (counter.channel() == Channel.SUPPRESSED) {
      summary.suppressions().add(statement, events, Math.round(live.meanBytes() * (double) events));
    } else {
      live.addWritten(events, bytes);
    }
    if (events == 0) {
      return;
    }
    live.sites.share(statement, events, summary.sources());
    Cause cause = counter.cause();
    if (cause != null) {
      summary.causes().add(statement, cause, events);
    } else if (statement.exception() != null) {
      summary.causes().addUnread(statement);
    }
  }

  private void addVariant(LiveStatement statement, String message, long weight) {
    if (!statement.isUnknown() && !statement.logger.type(rules).ignored()) {
      String start = message.substring(0, Math.min(message.length(), Statement.MAX_TEXT));
      variants.add(statement.statement(), start, weight, piece.repaired());
    }
  }

  private void addValue(LiveStatement live, String key, String value) {
    LogType type = live.logger.type(rules);
    if (type.ignored()) {
      return;
    }
    if (live.isUnknown()) {
      contextShed(1);
      return;
    }
    for (ContextKey use : contextKeys) {
      if (use.key.equals(key)) {
        use.add(value, live.statement(), type, piece.repaired().contexts(), requests, steadyMillis);
      }
    }
  }

  private RecoverableSummary emptyPiece() {
    return new RecoverableSummary(new Summary(rules.epsilon()), faults);
  }
}
