package dev.logcensus.internal.miner;

import dev.logcensus.internal.statement.Statement;

/** A learned statement, ready to be matched against templates of its family. */
final class LearnedPattern {
  final Statement statement;
  private final char[] chars;

  LearnedPattern(Statement statement) {
    this.statement = statement;
    chars = statement.template().toCharArray();
  }

  boolean covers(char[] template, int length) {
    return TemplateTokenizer.covers(chars, template, length);
  }

  boolean covers(LearnedPattern other) {
    return covers(other.chars, other.chars.length);
  }
}
