package dev.logcensus.summarize;

import dev.logcensus.capture.Capture;
import dev.logcensus.capture.Counter;
import dev.logcensus.capture.Faults;
import dev.logcensus.capture.Sighting;
import dev.logcensus.rules.LogType;
import dev.logcensus.rules.Rules;
import dev.logcensus.sketch.RequestSample;
import dev.logcensus.statement.Level;
import dev.logcensus.statement.Statement;
import dev.logcensus.summary.LiveSummary;
import dev.logcensus.summary.Summary;
import java.util.Collection;
import org.jspecify.annotations.Nullable;

/** Classifies what was captured and adds it to the summary of the current piece of time. */
final class Intake implements Capture.Sink {
  private final Loggers loggers = new Loggers();
  private final Resolver resolver = new Resolver();
  private final RequestSample requests;
  private final Faults faults;
  private Rules rules = Rules.DEFAULT;
  private int rulesVersion;
  private ContextKey[] contextKeys = {};
  private LiveSummary piece;
  private @Nullable Throwable contextFault;
  private long steadyMillis;

  Intake(RequestSample requests, Faults faults) {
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
    rulesVersion++;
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

  Collection<Statement> learned() {
    return resolver.learned();
  }

  @Override
  public void sighted(Sighting sighting) {
    Loggers.Entry logger = loggers.of(sighting.logger(), sighting.level());
    if (logger.type.ignored()) {
      piece.mended().addIgnored(1);
      return;
    }
    @Nullable String[] context = sighting.context();
    Statement statement = resolve(logger, sighting, null);
    count(statement, logger, 1, sighting.bytes());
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
      Origin origin = originOf(counter);
      if (!origin.type.ignored()) {
        addValue(resolve(origin.logger, counter.sighting(), origin), origin.type, key, value);
      }
    } catch (RuntimeException | Error fault) {
      contextFault = fault;
    }
  }

  @Override
  public void counted(Counter counter, long events, long bytes) {
    Origin origin = originOf(counter);
    if (origin.type.ignored()) {
      piece.mended().addIgnored(events);
    } else {
      count(resolve(origin.logger, counter.sighting(), origin), origin.logger, events, bytes);
    }
  }

  @Override
  public void shed(String rawLogger, Level level, long events, long bytes) {
    Loggers.Entry logger = loggers.of(rawLogger, level);
    shed(logger.name, level, logger.type, events, bytes);
  }

  @Override
  public void shed(LogType type, Level level, long events, long bytes) {
    shed(null, level, type, events, bytes);
  }

  private void shed(@Nullable String logger, Level level, LogType type, long events, long bytes) {
    if (type.ignored()) {
      piece.mended().addIgnored(events);
    } else {
      piece.addShed(logger, level, type, events, bytes);
    }
  }

  @Override
  public void contextShed(long events) {
    piece.mended().contexts().addUnexamined(events);
  }

  private Origin originOf(Counter counter) {
    if (counter.attachment() instanceof Origin known && known.rulesVersion == rulesVersion) {
      return known;
    }
    Sighting first = counter.sighting();
    Origin origin = new Origin(rulesVersion, loggers.of(first.logger(), first.level()));
    counter.attach(origin);
    return origin;
  }

  /** Null if that fails. */
  private @Nullable Statement resolve(
      Loggers.Entry logger, Sighting sighting, @Nullable Origin origin) {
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
  private void count(@Nullable Statement statement, Loggers.Entry logger, long events, long bytes) {
    if (statement == null) {
      piece.addShed(logger.name, logger.level, logger.type, events, bytes);
    } else {
      piece.add(statement, logger.type, events, bytes);
    }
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

  private LiveSummary emptyPiece() {
    return new LiveSummary(new Summary(rules.epsilon()), faults);
  }
}
