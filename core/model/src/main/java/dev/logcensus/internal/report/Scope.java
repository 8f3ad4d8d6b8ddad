package dev.logcensus.internal.report;

import dev.logcensus.internal.rules.LoggerPattern;
import dev.logcensus.internal.statement.Level;
import dev.logcensus.internal.statement.Statement;
import dev.logcensus.internal.text.Labels;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The part of the logging that a query asks about.
 *
 * @param from this level and above
 * @param loggers any of these; none stands for every logger
 */
public record Scope(Level from, List<LoggerPattern> loggers) {
  public static final Scope ALL = new Scope(Level.TRACE, List.of());

  /**
   * Reads a level by any of its names.
   *
   * @throws IllegalArgumentException with the levels there are
   */
  public static Level parseLevel(@Nullable String typed) {
    return Level.parse(String.valueOf(typed))
        .orElseGet(() -> Labels.parse("level", typed, Level.ALL, Level::name));
  }

  public boolean covers(Statement statement) {
    return statement.level().isAtLeast(from) && covers(statement.logger());
  }

  public boolean covers(String logger) {
    return loggers.isEmpty() || loggers.stream().anyMatch(pattern -> pattern.matches(logger));
  }

  public List<Level> levels() {
    return Level.ALL.stream().filter(level -> level.isAtLeast(from)).toList();
  }
}
