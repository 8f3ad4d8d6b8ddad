package dev.logcensus.internal.aggregate;

import dev.logcensus.internal.base.Faults;
import dev.logcensus.internal.capture.Capture;
import dev.logcensus.internal.capture.Counter;
import dev.logcensus.internal.capture.QueuedEvent;
import dev.logcensus.internal.rules.LogType;
import dev.logcensus.internal.rules.Rules;
import dev.logcensus.internal.sketch.RequestSample;
import dev.logcensus.internal.statement.Level;
import dev.logcensus.internal.statement.Statement;
import dev.logcensus.internal.summary.RecoverableSummary;
import dev.logcensus.internal.summary.Summary;
import java.util.Collection;
import java.util.Map;
import java.util.WeakHashMap;
import org.jspecify.annotations.Nullable;

/** Classifies what was captured and adds it to the summary of the current piece of time. */
final class EventAggregator implements Capture.Sink {
  private final LoggerCache loggers = new LoggerCache();
  private final StatementResolver resolver = new StatementResolver();
  private final LargestChannel largest = new LargestChannel();

  /** What is known of each counter, by its first event, for as long as the counter lives. */
  private final Map<QueuedEvent, CounterState> counterStates = new WeakHashMap<>();

  private final RequestSample requests;
  private final Faults faults;
  private Rules rules = Rules.DEFAULT;

  private ContextKey[] contextKeys = {};
  private RecoverableSummary piece;
  private @Nullable Throwable contextFault;
  private long steadyMillis;

  EventAggregator(RequestSample requests, Faults faults) {
    this.requests = requests;
    this.faults = faults;
    this.piece = emptyPiece();
  }

  /** To be called between pieces. */
  void use(Rules newRules) {
    rules = newRules;
    contextKeys =
        newRules.contextKeys().stream()
            .map(key -> new ContextKey(key, newRules))
            .toArray(ContextKey[]::new);
    loggers.use(newRules);
    resolver.use(newRules);
    counterStates.clear();
    piece = emptyPiece();
  }

  void setTime(long nowMillis) {
    steadyMillis = nowMillis;
  }

  /** Ends the current piece and returns it, or null if nothing happened in it. */
  @Nullable Summary cut() {
    for (ContextKey use : contextKeys) {
      use.forgetValue();
    }
    Summary finished = piece.mended();
    if (contextFault != null) {
      finished.contexts().addUnexamined(1);
      faults.add(contextFault);
      contextFault = null;
    }
    if (finished.isEmpty()) {
      return null;
    }
    loggers.endTick();
    piece = emptyPiece();
    return finished;
  }

  void endTick() {
    largest.endTick();
  }

  Collection<Statement> learned() {
    return resolver.learned();
  }

  @Override
  public void queued(QueuedEvent sighting) {
    LoggerCache.Entry logger = loggers.of(sighting.logger(), sighting.level());
    if (logger.type.ignored()) {
      piece.mended().addIgnored(eventsOn(sighting.channel(), 1));
      return;
    }
    @Nullable String[] context = sighting.context();
    Statement statement = resolve(logger, sighting, null);
    count(sighting.channel(), statement, logger, 1, sighting.bytes());
    try {
      for (int i = 0; context != null && i < context.length; i += 2) {
        String key = context[i];
        String value = context[i + 1];
        if (key != null && value != null) {
          addValue(statement, logger.type, key, value);
        }
      }
    } catch (RuntimeException | Error fault) {
      // The event is counted, so this must return.
      contextFault = fault;
    }
  }

  @Override
  public void valued(Counter counter, String key, String value) {
    try {
      CounterState origin = originOf(counter);
      if (!origin.type.ignored()) {
        addValue(resolve(origin.logger, counter.firstEvent(), origin), origin.type, key, value);
      }
    } catch (RuntimeException | Error fault) {
      contextFault = fault;
    }
  }

  @Override
  public void counted(Counter counter, long events, long bytes) {
    QueuedEvent first = counter.firstEvent();
    CounterState origin = originOf(counter);
    if (origin.type.ignored()) {
      piece.mended().addIgnored(eventsOn(first.channel(), events));
    } else {
      count(first.channel(), resolve(origin.logger, first, origin), origin.logger, events, bytes);
    }
  }

  @Override
  public void shed(int channel, String rawLogger, Level level, long events, long bytes) {
    LoggerCache.Entry logger = loggers.of(rawLogger, level);
    if (logger.type.ignored()) {
      piece.mended().addIgnored(eventsOn(channel, events));
    } else {
      count(channel, null, logger, events, bytes);
    }
  }

  @Override
  public void shed(LogType type, Level level, long events, long bytes) {
    if (type.ignored()) {
      piece.mended().addIgnored(events);
    } else {
      piece.addShed(null, level, type, events, bytes);
    }
  }

  @Override
  public void contextShed(long events) {
    piece.mended().contexts().addUnexamined(events);
  }

  private CounterState originOf(Counter counter) {
    return counterStates.computeIfAbsent(
        counter.firstEvent(), first -> new CounterState(loggers.of(first.logger(), first.level())));
  }

  /** Null if that fails. */
  private @Nullable Statement resolve(
      LoggerCache.Entry logger, QueuedEvent sighting, @Nullable CounterState origin) {
    try {
      return origin == null
          ? resolver.resolve(logger, sighting)
          : resolver.resolve(origin, sighting);
    } catch (RuntimeException | Error fault) {
      faults.add(fault);
      return null;
    }
  }

  /** Events that we failed to examine are shed, not lost. */
  private void count(
      int channel,
      @Nullable Statement statement,
      LoggerCache.Entry logger,
      long calls,
      long bytes) {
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

  private void addValue(@Nullable Statement statement, LogType type, String key, String value) {
    if (statement == null) {
      contextShed(1);
      return;
    }
    for (ContextKey use : contextKeys) {
      if (use.key.equals(key)) {
        use.add(value, statement, type, piece.mended().contexts(), requests, steadyMillis);
      }
    }
  }

  private RecoverableSummary emptyPiece() {
    return new RecoverableSummary(new Summary(rules.epsilon()), faults);
  }
}
