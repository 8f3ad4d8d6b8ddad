package dev.logcensus.internal.records;

import dev.logcensus.internal.code.Causes;
import dev.logcensus.internal.code.Causes.Thrown;
import dev.logcensus.internal.miner.GeneratedNames;
import dev.logcensus.internal.miner.TemplateMasker;
import dev.logcensus.internal.rules.LogType;
import dev.logcensus.internal.rules.Rules;
import dev.logcensus.internal.statement.Cause;
import dev.logcensus.internal.statement.Level;
import dev.logcensus.internal.statement.Statement;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Finds the log type and the statement of an event that was read as text, from a log file or a
 * Kafka record. The result depends on that event alone, so each thread may have a classifier of its
 * own. Not thread-safe.
 */
public final class EventClassifier {
  private static final int MOST_LOGGERS = 4096;
  private static final int MOST_CAUSES = 64;

  /** A logger at one level: its name less any generated parts, and its type by the rules. */
  public record LoggerType(String logger, Level level, LogType type) {}

  private final Rules rules;
  private final TemplateMasker masker = new TemplateMasker();
  private final Map<String, @Nullable LoggerType[]> loggers = new HashMap<>();

  /** Choosing a cause costs more than reading all lines of its trace, and traces repeat. */
  private final Map<List<Thrown>, Cause> causes = new HashMap<>();

  public EventClassifier(Rules rules) {
    this.rules = rules;
    masker.useMasks(rules.masks());
  }

  /** Takes the logger's name as the event gives it. */
  public LoggerType classify(String logger, Level level) {
    if (loggers.size() == MOST_LOGGERS) {
      loggers.clear();
    }
    @Nullable LoggerType[] byLevel =
        loggers.computeIfAbsent(logger, absent -> new LoggerType[Level.ALL.size()]);
    LoggerType known = byLevel[level.ordinal()];
    if (known == null) {
      known = new LoggerType(GeneratedNames.logger(logger), level, rules.classify(logger, level));
      byLevel[level.ordinal()] = known;
    }
    return known;
  }

  /** Returns the type that a record names itself, if the rules have one of that name. */
  public LogType typeOf(LoggerType logger, @Nullable String namedType) {
    LogType named = namedType == null ? null : rules.type(namedType);
    return named == null ? logger.type : named;
  }

  public Statement mask(LoggerType logger, @Nullable String exception, String message) {
    String type = exception == null ? null : GeneratedNames.className(exception);
    return masker.mask(logger.logger, logger.level, type, message);
  }

  /** Returns the statement of a request in an access log. */
  public Statement maskRequest(LoggerType logger, String method, String path, String status) {
    return masker.maskRequest(logger.logger, logger.level, method, path, status);
  }

  /** Null if the text held no exception. */
  public @Nullable Cause causeOf(StackTrace trace) {
    if (causes.size() == MOST_CAUSES) {
      causes.clear();
    }
    List<Thrown> chain = trace.chain();
    return chain.isEmpty() ? null : causes.computeIfAbsent(chain, Causes::choose);
  }
}
