package dev.logcensus.testkit;

/** Generates distinct words, for test statements that must not be grouped together. */
public final class Words {
  private Words() {}

  /** A word that no other number has, and that masking leaves alone. */
  public static String of(int number) {
    return spell(number + 2500);
  }

  /** A syllable for each digit to base 50. */
  static String spell(int number) {
    StringBuilder word = new StringBuilder();
    for (int rest = number; rest > 0; rest /= 50) {
      word.append("klmnprstvz".charAt(rest % 10)).append("aeiou".charAt(rest / 10 % 5));
    }
    return word.toString();
  }
}
