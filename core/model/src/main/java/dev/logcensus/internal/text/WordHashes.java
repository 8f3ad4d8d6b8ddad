package dev.logcensus.internal.text;

import java.util.Arrays;

/**
 * Hashes the words of a message without allocating. All words with a digit get one hash, because
 * ids and numbers differ between the messages of one statement.
 */
public final class WordHashes {
  private static final int WITH_DIGIT = 1;

  private static final byte LETTER = 1;
  private static final byte DIGIT = 2;

  /** A table, since in a hex id the processor cannot guess whether a letter or a digit is next. */
  private static final byte[] KINDS = new byte[128];

  static {
    Arrays.fill(KINDS, 'a', 'z' + 1, LETTER);
    Arrays.fill(KINDS, 'A', 'Z' + 1, LETTER);
    Arrays.fill(KINDS, '0', '9' + 1, DIGIT);
  }

  private WordHashes() {}

  /**
   * Reads the next word in a range of the text. Pass the result to {@link #hashOf} and {@link
   * #endOf}. If there is no further word, its hash is 0.
   */
  public static long next(CharSequence text, int from, int to) {
    int hash = 0;
    int kinds = 0;
    int at = from;
    for (; at < to; at++) {
      char next = text.charAt(at);
      int kind = next < KINDS.length ? KINDS[next] : LETTER;
      if (kind != 0) {
        hash = 31 * hash + next;
        kinds |= kind;
      } else if (kinds != 0) {
        break;
      }
    }
    return (long) (kinds >= DIGIT ? WITH_DIGIT : hash) << Integer.SIZE | at;
  }

  public static int hashOf(long word) {
    return (int) (word >> Integer.SIZE);
  }

  public static int endOf(long word) {
    return (int) word;
  }

  /** Returns one hash for the first {@code words} words in the first {@code chars} characters. */
  public static int ofBeginning(CharSequence text, int words, int chars) {
    int to = Math.min(text.length(), chars);
    int hash = 0;
    for (int at = 0, read = 0; at < to && read < words; read++) {
      long word = next(text, at, to);
      hash = 1_000_003 * hash + hashOf(word);
      at = endOf(word);
    }
    return hash;
  }
}
