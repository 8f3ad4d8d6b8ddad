package dev.logcensus.internal.text;

/**
 * Hashes the words of a message without allocating. All words with a digit get one hash, because
 * ids and numbers differ between the messages of one statement.
 */
public final class WordHashes {
  private static final int WITH_DIGIT = 1;

  private WordHashes() {}

  /**
   * Reads the next word in a range of the text. Pass the result to {@link #hashOf} and {@link
   * #endOf}. If there is no further word, its hash is 0.
   */
  public static long next(CharSequence text, int from, int to) {
    int hash = 0;
    boolean hasDigit = false;
    int at = from;
    for (; at < to; at++) {
      char next = text.charAt(at);
      boolean isDigit = next >= '0' && next <= '9';
      if (isDigit || (char) ((next | ' ') - 'a') < 26 || next >= 0x80) {
        hash = 31 * hash + next;
        hasDigit |= isDigit;
      } else if (hash != 0) {
        break;
      }
    }
    return (long) (hasDigit ? WITH_DIGIT : hash) << Integer.SIZE | at;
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
