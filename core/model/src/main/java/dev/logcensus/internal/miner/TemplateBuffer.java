package dev.logcensus.internal.miner;

import static dev.logcensus.internal.statement.Statement.VARIABLE;

import dev.logcensus.internal.statement.Statement;

/**
 * The buffer into which {@link Masker} writes a template. It joins adjacent values into one
 * variable and bounds the length.
 */
final class TemplateBuffer {
  static final int MAX_LENGTH = 256;

  /** A word is copied as at least this many characters, since a fixed size is much faster. */
  static final int BLOCK = 16;

  /**
   * A long template keeps the first of these numbers of words that it can. The larger ones are far
   * apart, so that values of different lengths seldom move a statement from one to the next.
   */
  private static final int[] WORDS_KEPT = {32, 16, 6, 5, 4, 3, 2, 1};

  private static final int CHARS_KEPT_OF_ONE_WORD = 64;
  static final int LONGEST_SEPARATOR = 4;
  private static final int LONGEST_REPEAT = 3;
  private static final int NONE = -1;

  private final char[] chars = new char[MAX_LENGTH + Statement.MAX_TEXT + 2 * BLOCK];
  private int length;

  /** An upper bound on the number of words written. */
  private int pieces;

  /** The end of the last variable, while only separators have followed it. */
  private int variableEnd;

  private boolean variableIsWordLike;

  void clear() {
    length = 0;
    pieces = 0;
    variableEnd = NONE;
  }

  char[] array() {
    return chars;
  }

  boolean isFull() {
    return length > MAX_LENGTH + LONGEST_SEPARATOR;
  }

  void word(char[] text, int start, int end) {
    if (end - start <= BLOCK) {
      System.arraycopy(text, start, chars, length, BLOCK);
    } else {
      System.arraycopy(text, start, chars, length, end - start);
    }
    length += end - start;
    pieces++;
    variableEnd = NONE;
  }

  void space() {
    if (length > 0 && chars[length - 1] != ' ') {
      chars[length++] = ' ';
    }
  }

  void symbol(char c) {
    int repeats = 0;
    while (repeats < LONGEST_REPEAT && repeats < length && chars[length - 1 - repeats] == c) {
      repeats++;
    }
    // Longer runs are dropped, because padding and progress bars vary in length.
    if (repeats < LONGEST_REPEAT) {
      chars[length++] = c;
    }
    if (!CharClasses.is(c, CharClasses.SEPARATOR | CharClasses.SIGN)) {
      variableEnd = NONE;
    }
  }

  /**
   * Writes a variable, unless it continues a list. A value that is spelled like a word stands
   * alone: the next message may have a plain word in its place.
   *
   * @return whether it began a new variable
   */
  boolean variable(boolean wordLike) {
    while (length > 0 && CharClasses.is(chars[length - 1], CharClasses.SIGN)) {
      length--;
    }
    if (variableEnd == length
        || (followsVariable(LONGEST_SEPARATOR) && !wordLike && !variableIsWordLike)) {
      length = variableEnd;
      return false;
    }
    for (int i = 0; i < VARIABLE.length(); i++) {
      chars[length + i] = VARIABLE.charAt(i);
    }
    length += VARIABLE.length();
    pieces++;
    variableEnd = length;
    variableIsWordLike = wordLike;
    return true;
  }

  boolean followsVariable(int longestGap) {
    return variableEnd != NONE && length - variableEnd <= longestGap;
  }

  /** Drops what was written after the last variable. */
  void backToVariable() {
    length = variableEnd;
  }

  /** Drops the second half of {@code <*> (<*>}, if the template ends so. */
  boolean dropRestatement() {
    if (!Vocabulary.endsWith(chars, length, VARIABLE + " (" + VARIABLE)) {
      return false;
    }
    length -= VARIABLE.length() + 2;
    variableEnd = length;
    return true;
  }

  /** Drops all after the variable that ends at {@code end}, and closes a bracket just before it. */
  void endAtVariable(int end) {
    length = Math.min(length, end);
    int before = length - VARIABLE.length() - 1;
    int bracket = before < 0 ? NONE : "([{".indexOf(chars[before]);
    if (bracket != NONE) {
      chars[length++] = ")]}".charAt(bracket);
    }
  }

  /** Ends the template. If the text was cut, its last word cannot be trusted. */
  void finish(boolean cut) {
    while (length > 0 && chars[length - 1] == ' ') {
      length--;
    }
    if (cut || length > MAX_LENGTH || pieces > WORDS_KEPT[0]) {
      shorten(cut || length > MAX_LENGTH);
    }
  }

  private void shorten(boolean always) {
    int keep = 0;
    int step = WORDS_KEPT.length - 1;
    int start = TemplateTokenizer.nextStart(chars, 0, length);
    for (int words = 1; step >= 0 && start < length; words++) {
      int end = TemplateTokenizer.endOf(chars, start, length);
      start = TemplateTokenizer.nextStart(chars, end, length);
      if (end >= MAX_LENGTH - 1 || start == length) {
        break;
      }
      if (words == WORDS_KEPT[step]) {
        keep = end;
        step--;
      }
    }
    if (always || step < 0) {
      length = keep > 0 ? keep : wholeCharacters(Math.min(length, CHARS_KEPT_OF_ONE_WORD));
      chars[length++] = '…';
    }
  }

  private int wholeCharacters(int limit) {
    int end = limit;
    while (end > 0
        && (Character.isHighSurrogate(chars[end - 1]) || "<*".indexOf(chars[end - 1]) >= 0)) {
      end--;
    }
    return end;
  }

  int length() {
    return length;
  }

  @Override
  public String toString() {
    return new String(chars, 0, length);
  }
}
