package dev.logcensus.internal.miner;

import dev.logcensus.internal.statement.Statement;
import java.util.Arrays;

/** A template split into words, so that it can be compared with others word by word. */
final class TokenizedTemplate {
  final char[] text;

  /** The start and end of each word in turn. */
  private final int[] bounds;

  TokenizedTemplate(String template) {
    text = template.toCharArray();
    int[] found = new int[32];
    int size = 0;
    int start = TemplateTokenizer.nextStart(text, 0, text.length);
    while (start < text.length) {
      if (size == found.length) {
        found = Arrays.copyOf(found, 2 * size);
      }
      int end = TemplateTokenizer.endOf(text, start, text.length);
      found[size++] = start;
      found[size++] = end;
      start = TemplateTokenizer.nextStart(text, end, text.length);
    }
    bounds = Arrays.copyOf(found, size);
  }

  int width() {
    return bounds.length / 2;
  }

  int start(int column) {
    return bounds[2 * column];
  }

  int end(int column) {
    return bounds[2 * column + 1];
  }

  long hash(int column) {
    return TemplateTokenizer.hash(text, start(column), end(column));
  }

  boolean hasSameWord(TokenizedTemplate other, int column) {
    return Arrays.equals(
        text, start(column), end(column), other.text, other.start(column), other.end(column));
  }

  /**
   * Returns how many constant words a word counts as: none for a variable, and more than one for a
   * long run of Chinese.
   */
  int constantWords(int column) {
    if (isUnspaced(column)) {
      return UnspacedText.wordsIn(word(column).replace(Statement.VARIABLE, ""));
    }
    return TemplateTokenizer.isVariable(text, start(column), end(column)) ? 0 : 1;
  }

  String word(int column) {
    return new String(text, start(column), end(column) - start(column));
  }

  /**
   * Returns the punctuation before a word, or after the last one if {@code column} is the width.
   */
  String gapBefore(int column) {
    int from = column == 0 ? 0 : end(column - 1);
    return new String(text, from, (column == width() ? text.length : start(column)) - from);
  }

  String withGapBefore(int column) {
    int from = column == 0 ? 0 : end(column - 1);
    return new String(text, from, end(column) - from);
  }

  String withGapAfter(int column) {
    int to = column + 1 == width() ? text.length : start(column + 1);
    return new String(text, start(column), to - start(column));
  }

  @Override
  public String toString() {
    return new String(text);
  }

  /** Returns the {@link Vocabulary} roles of a word; none beyond either end. */
  int roles(int column) {
    return column < 0 || column >= width() ? 0 : Vocabulary.roles(text, start(column), end(column));
  }

  boolean isUnspaced(int column) {
    for (int i = start(column); i < end(column); i++) {
      if (text[i] > 0xFF && CharClasses.is(text[i], CharClasses.UNSPACED)) {
        return true;
      }
    }
    return false;
  }
}
