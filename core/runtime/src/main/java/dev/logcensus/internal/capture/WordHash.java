package dev.logcensus.internal.capture;

/** Hashes the first words of a text, leaving out each that has a digit, as ids and numbers do. */
public final class WordHash {
  static final int CHARS_EXAMINED = 256;

  private WordHash() {}

  /** Takes words until it has this many letters. */
  public static int of(int seed, String text, int letters) {
    // A text without words must not get the seed's own place, where its logger's walks are counted.
    int hash = 1_000_003 * seed + 1;
    int word = 0;
    int wordLetters = 0;
    int taken = 0;
    int end = Math.min(text.length(), CHARS_EXAMINED);
    for (int i = 0; i <= end && taken < letters; i++) {
      char next = i < end ? text.charAt(i) : ' ';
      if (next >= '0' && next <= '9') {
        wordLetters = Integer.MIN_VALUE;
      } else if ((next >= 'a' && next <= 'z') || (next >= 'A' && Character.isLetter(next))) {
        word = 31 * word + next;
        wordLetters++;
      } else {
        if (wordLetters > 0) {
          hash = 1_000_003 * hash + word;
          taken += wordLetters;
        }
        word = 0;
        wordLetters = 0;
      }
    }
    return hash;
  }
}
