package dev.logcensus.internal.aggregate;

import dev.logcensus.internal.rules.LogType;
import dev.logcensus.internal.statement.Statement;
import org.jspecify.annotations.Nullable;

/** What is known of the events of one counter, under one version of the rules. */
final class CounterState {

  final LoggerCache.Entry logger;
  final LogType type;

  // The resolver's own.
  boolean isExamined;
  @Nullable Statement literal;

  CounterState(LoggerCache.Entry logger) {

    this.logger = logger;
    this.type = logger.type;
  }
}
