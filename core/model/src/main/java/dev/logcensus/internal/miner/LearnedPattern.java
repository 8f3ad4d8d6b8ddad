package dev.logcensus.internal.miner;

import dev.logcensus.internal.statement.Statement;

/**
 * A learned template, prepared for matching against other statements of the same {@link Emitter}.
 */
final class LearnedPattern {
  final Statement statement;
  private final char[] chars;

  /**
   * For a {@linkplain FloodFinder flood}, the constant text around its variables; otherwise empty.
   */
  private final String[] floodParts;

  LearnedPattern(Statement statement) {
    this.statement = statement;
    chars = statement.template().toCharArray();
    floodParts =
        Folding.isFlood(statement) ? FloodFinder.partsOf(statement.template()) : new String[0];
  }

  boolean isFlood() {
    return floodParts.length > 0;
  }

  boolean covers(Statement other) {
    String template = other.template();
    return isFlood()
        ? FloodFinder.covers(floodParts, template)
        : other.family() == statement.family()
            && TemplateTokenizer.covers(chars, template.toCharArray(), template.length());
  }

  boolean covers(LearnedPattern other) {
    return covers(other.statement);
  }
}
