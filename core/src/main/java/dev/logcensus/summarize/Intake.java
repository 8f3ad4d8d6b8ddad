package dev.logcensus.summarize;

import com.dynatrace.hash4j.hashing.Hashing;
import dev.logcensus.capture.Capture;
import dev.logcensus.capture.Counter;
import dev.logcensus.capture.Faults;
import dev.logcensus.capture.Sighting;
import dev.logcensus.rules.LogType;
import dev.logcensus.rules.Rules;
import dev.logcensus.sketch.RequestSample;
import dev.logcensus.statement.Level;
import dev.logcensus.statement.Statement;
import dev.logcensus.summary.Summary;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Classifies what was captured and adds it to the summary of the current piece of time. */
final class Intake implements Capture.Sink {
  private final Loggers loggers = new Loggers();
  private final Resolver resolver = new Resolver();
  private final RequestSample requests;
  private final Faults faults;
  private Rules rules = Rules.DEFAULT;
  private List<Map.Entry<String, String>> distinct = List.of();
  private Summary piece = new Summary(rules.epsilon());
  private long wallMillis;

  Intake(RequestSample requests, Faults faults) {
    this.requests = requests;
    this.faults = faults;
  }

  /** To be called between pieces. */
  void use(Rules newRules) {
    rules = newRules;
    distinct = List.copyOf(newRules.distinct().entrySet());
    loggers.use(newRules);
    resolver.use(newRules);
    piece = new Summary(newRules.epsilon());
  }

  void setTime(long nowMillis) {
    wallMillis = nowMillis;
  }

  /** Ends the current piece and returns it, or null if nothing happened in it. */
  @Nullable Summary cut() {
    if (piece.isEmpty()) {
      return null;
    }
    Summary finished = piece;
    piece = new Summary(rules.epsilon());
    loggers.endTick();
    return finished;
  }

  Collection<Statement> learned() {
    return resolver.learned();
  }

  @Override
  public void sighted(Sighting sighting) {
    Loggers.Entry logger = loggers.of(sighting.logger(), sighting.level());
    Counter counter = sighting.countedIn();
    if (logger.type.ignored()) {
      piece.addIgnored(counter == null ? 1 : 0);
      return;
    }
    Statement statement =
        counter == null ? count(logger, sighting) : resolver.resolve(logger, counter);
    @Nullable String[] context = sighting.context();
    if (context != null && statement != null) {
      for (int i = 0; i < context.length; i += 2) {
        String key = context[i];
        String value = context[i + 1];
        if (key != null && value != null) {
          addContext(statement, logger.type, key, value);
        }
      }
    }
  }

  @Override
  public void counted(Counter counter, long events, long bytes) {
    Loggers.Entry logger = loggers.of(counter.sighting().logger(), counter.sighting().level());
    try {
      piece.add(resolver.resolve(logger, counter), logger.type, events, bytes);
    } catch (RuntimeException | Error fault) {
      keepTotals(fault, logger, events, bytes);
    }
  }

  @Override
  public void shed(String rawLogger, Level level, long events, long bytes) {
    Loggers.Entry logger = loggers.of(rawLogger, level);
    piece.addShed(logger.name, level, logger.type, events, bytes);
  }

  @Override
  public void shed(LogType type, Level level, long events, long bytes) {
    piece.addShed(null, level, type, events, bytes);
  }

  @Override
  public void contextShed(long events) {
    piece.contexts().addUnexamined(events);
  }

  private @Nullable Statement count(Loggers.Entry logger, Sighting sighting) {
    try {
      Statement statement = resolver.resolve(logger, sighting);
      piece.add(statement, logger.type, 1, sighting.bytes());
      return statement;
    } catch (RuntimeException | Error fault) {
      keepTotals(fault, logger, 1, sighting.text().length());
      return null;
    }
  }

  /** Events that we failed to examine are shed, not lost. */
  private void keepTotals(Throwable fault, Loggers.Entry logger, long events, long bytes) {
    faults.add(fault);
    piece.addShed(logger.name, logger.level, logger.type, events, bytes);
  }

  private void addContext(Statement statement, LogType type, String key, String value) {
    long hash = Hashing.komihash5_0().hashCharsToLong(value);
    for (int i = 0; i < distinct.size(); i++) {
      if (distinct.get(i).getValue().equals(key)) {
        String name = distinct.get(i).getKey();
        piece.contexts().addDistinct(statement, type.name(), type.weight(), name, hash);
      }
    }
    if (rules.breakdown().contains(key)) {
      piece.contexts().addValue(statement, type.weight(), key, value);
    }
    if (key.equals(rules.together())) {
      requests.add(hash, statement.id(), wallMillis);
    }
  }
}
