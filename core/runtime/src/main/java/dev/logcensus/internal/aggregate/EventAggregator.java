package dev.logcensus.internal.aggregate;

import dev.logcensus.internal.base.Faults;
import dev.logcensus.internal.capture.Backlog;
import dev.logcensus.internal.capture.Capture;
import dev.logcensus.internal.capture.QueuedEvent;
import dev.logcensus.internal.destination.Channel;
import dev.logcensus.internal.destination.Writes;
import dev.logcensus.internal.live.Counter;
import dev.logcensus.internal.live.LiveLogger;
import dev.logcensus.internal.live.LiveStatement;
import dev.logcensus.internal.live.StatementTable;
import dev.logcensus.internal.rules.LogType;
import dev.logcensus.internal.rules.Rules;
import dev.logcensus.internal.sketch.RequestSample;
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
  private final RowGrowth rows;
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

  EventAggregator(Capture capture, RequestSample requests, Faults faults) {
    this.statements = capture.statements();
    this.rows = new RowGrowth(capture.destinations(), () -> piece, () -> rules);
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

  /** Ends the current piece and returns it, or null if nothing happened in it. */
  @Nullable Summary cut() {
    for (ContextKey use : contextKeys) {
      use.forgetValue();
    }
    rows.endPiece();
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
    variants.endTick();
  }

  @Override
  public boolean queued(QueuedEvent event) {
    Counter counter = event.counter();
    LiveStatement statement = counter.statement().isUnknown() ? findLate(event) : settled(counter);
    if (statement == null) {
      return false;
    }
    if (!count(counter, statement, 1, event.bytes(), event.writes())) {
      return true;
    }
    try {
      String message = event.message();
      int weight =
          message != null && counter.channel().kind() == Channel.Kind.EVENTS
              ? statement.drawText()
              : 0;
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
    // An interned message that is no constant was not sampled, but its counter has its text.
    // That may quote an exception's message, which only the event could have told.
    boolean isVariant =
        !statement.equals(counting)
            && counter.channel().kind() == Channel.Kind.EVENTS
            && counting.statement().exception() == null;
    if (count(counter, statement, events, bytes, null) && isVariant) {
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
      if (inDoubt.contains(logger)
          || logger.isInDoubt()
          || (mayWritesWait && !event.counter().channel().hasEvents())) {
        return null;
      }
      found = statements.closest(logger, event.text(), event.hasArguments());
    }
    return found == null ? unknown : statements.settle(unknown.withMessageOf(found), inDoubt);
  }

  /**
   * Counts what a counter had, and returns false if there is no row to add details to.
   *
   * @param writes the {@link Writes} of a single event, if it has more than {@code bytes}
   */
  private boolean count(
      Counter counter, LiveStatement live, long count, long bytes, long @Nullable [] writes) {
    long events = counter.channel().hasEvents() ? count : 0;
    if (live.logger.type(rules).ignored()) {
      piece.repaired().addIgnored(events);
      return false;
    }
    rows.add(live, counter.channel(), count, bytes);
    try {
      if (writes != null) {
        rows.addRest(live, writes);
      }
      if (events > 0 && !live.isUnknown()) {
        live.sites.share(live.statement(), events, piece.repaired().sources());
        piece.repaired().causes().add(live.statement(), counter.cause(), events);
      }
    } catch (RuntimeException | Error fault) {
      detailsFault = fault;
    }
    return events > 0;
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
