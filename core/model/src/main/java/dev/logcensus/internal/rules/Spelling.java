package dev.logcensus.internal.rules;

import dev.logcensus.internal.text.Printable;
import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.Locale;

/**
 * Checks, compares and quotes the names in a rules file, and suggests corrections for error
 * messages.
 */
final class Spelling {
  private static final int MAX_LENGTH = 64;
  private static final int MAX_QUOTED = 80;

  private Spelling() {}

  /** Throws IllegalArgumentException unless the name can label an MBean, a column or a metric. */
  static void check(String what, String name) {
    if (name.isBlank() || name.codePointCount(0, name.length()) > MAX_LENGTH) {
      throw new IllegalArgumentException(
          "a " + what + " must have 1 to " + MAX_LENGTH + " characters, found " + quote(name));
    }
    if (hasControl(name)) {
      throw new IllegalArgumentException(
          "the " + what + " " + quote(name) + " holds a control character");
    }
  }

  static boolean hasControl(String text) {
    return text.chars().anyMatch(Character::isISOControl);
  }

  /**
   * Returns the form in which {@code maxSize}, {@code max-size} and {@code MAX_SIZE} are one word.
   */
  static String fold(String word) {
    return word.toLowerCase(Locale.ROOT).replace("-", "").replace("_", "").replace(" ", "");
  }

  static String quote(String text) {
    boolean fits = text.codePointCount(0, text.length()) <= MAX_QUOTED;
    return "'"
        + Printable.of(
            fits ? text : text.substring(0, text.offsetByCodePoints(0, MAX_QUOTED)) + "...")
        + "'";
  }

  /**
   * Returns a hint for an unknown word: the nearest known one if it is a likely slip, and all of
   * them.
   */
  static String suggest(String word, Collection<String> known) {
    String typed = fold(word.substring(0, Math.min(word.length(), MAX_LENGTH)));
    String all = "Use one of: " + String.join(", ", known) + ".";
    return known.stream()
        .filter(name -> isNear(typed, fold(name)))
        .min(Comparator.comparingInt(name -> editDistance(typed, fold(name))))
        .map(name -> "Did you mean '" + name + "'? " + all)
        .orElse(all);
  }

  private static boolean isNear(String typed, String known) {
    return editDistance(typed, known) <= Math.max(2, known.length() / 3)
        || typed.contains(known)
        || (typed.length() >= 3 && known.contains(typed));
  }

  private static int editDistance(String a, String b) {
    int[] row = new int[b.length() + 1];
    Arrays.setAll(row, j -> j);
    for (int i = 0; i < a.length(); i++) {
      int diagonal = row[0]++;
      for (int j = 1; j <= b.length(); j++) {
        int replace = diagonal + (a.charAt(i) == b.charAt(j - 1) ? 0 : 1);
        diagonal = row[j];
        row[j] = Math.min(replace, Math.min(row[j], row[j - 1]) + 1);
      }
    }
    return row[b.length()];
  }
}
