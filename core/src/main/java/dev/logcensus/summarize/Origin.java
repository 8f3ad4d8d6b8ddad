package dev.logcensus.summarize;

import dev.logcensus.rules.LogType;
import dev.logcensus.statement.Statement;
import org.jspecify.annotations.Nullable;

/** What is known of the events of one counter, under one version of the rules. */
final class Origin {
  final int rulesVersion;
  final Loggers.Entry logger;
  final LogType type;

  // The resolver's own.
  boolean isExamined;
  @Nullable Statement literal;

  Origin(int rulesVersion, Loggers.Entry logger) {
    this.rulesVersion = rulesVersion;
    this.logger = logger;
    this.type = logger.type;
  }
}
