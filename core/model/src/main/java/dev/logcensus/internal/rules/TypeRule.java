package dev.logcensus.internal.rules;

import dev.logcensus.internal.statement.Level;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * One entry of {@code types} in the rules file: which loggers and levels it matches, and its
 * position in the file.
 */
record TypeRule(
    int number, int line, String typeName, List<LoggerPattern> loggers, Set<Level> levels) {

  /** Returns the first of this rule's patterns that takes in the logger, whatever the level. */
  @Nullable LoggerPattern patternFor(String logger) {
    // Logging threads run this, so it avoids allocating an iterator.
    for (int i = 0; i < loggers.size(); i++) {
      if (loggers.get(i).matches(logger)) {
        return loggers.get(i);
      }
    }
    return null;
  }
}
