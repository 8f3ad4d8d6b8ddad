package dev.logcensus.internal.rules;

import dev.logcensus.internal.statement.Level;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One entry of {@code types}: which events it takes, and where in the file it stands. */
record TypeRule(
    int number, int line, String typeName, List<LoggerPattern> loggers, Set<Level> levels) {

  /** The first of this rule's patterns that takes in the logger, whatever the level. */
  @Nullable LoggerPattern patternFor(String logger) {
    for (int i = 0; i < loggers.size(); i++) { // no iterator: logging threads come here
      if (loggers.get(i).matches(logger)) {
        return loggers.get(i);
      }
    }
    return null;
  }
}
