package dev.logcensus.internal.miner;

import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * Says how two mined templates differ, for a diff that has too few of them to learn a variable
 * from.
 */
public enum TemplateDifference {
  /** They differ in one word, which stands where values do or looks like one. */
  VALUE,
  /** They differ in one ordinary word of a sentence. That is seldom a value, but it can be. */
  PLAIN_WORD,
  /** They are different statements. */
  WORDING;

  /** With fewer words, one that differs is too much of the message to be taken for a variable. */
  private static final int LEAST_WORDS = 3;

  private static final Pattern LOWER_CASE = Pattern.compile("\\p{Ll}+");
  private static final Pattern FIRST_WORD = Pattern.compile("\\p{L}\\p{Ll}+");
  private static final Set<String> BEFORE_A_VERB =
      Set.of("not", "cannot", "can't", "couldn't", "while");
  private static final Set<String> BEFORE_AN_INFINITIVE = Set.of("failed", "unable", "trying");

  public static TemplateDifference of(String one, String other) {
    TokenizedTemplate row = new TokenizedTemplate(one);
    TokenizedTemplate second = new TokenizedTemplate(other);
    int column = onlyDifference(row, second);
    if (column < 0) {
      return WORDING;
    }
    Set<String> words = Set.of(row.word(column), second.word(column));
    if (words.stream().allMatch(ShortNames::isOne)) {
      return ShortNames.areValues(words) ? VALUE : WORDING;
    }
    boolean isProse =
        row.gapBefore(column).isBlank()
            && words.stream().allMatch((column == 0 ? FIRST_WORD : LOWER_CASE).asMatchPredicate());
    if (isProse && isVerb(row, column)) {
      return WORDING;
    }
    int announcing = Vocabulary.PREPOSITION | Vocabulary.NAMED | Vocabulary.STATE_KEY;
    if (!isProse || (row.roles(column - 1) & announcing) != 0) {
      return VALUE;
    }
    return isOutcome(row, column) && isOutcome(second, column) ? WORDING : PLAIN_WORD;
  }

  /** Returns the one place in which the words differ, or -1 if anything else does. */
  private static int onlyDifference(TokenizedTemplate one, TokenizedTemplate other) {
    if (one.width() < LEAST_WORDS || one.width() != other.width()) {
      return -1;
    }
    int found = -1;
    for (int column = 0; column <= one.width(); column++) {
      boolean differs = column < one.width() && !one.hasSameWord(other, column);
      if ((differs && found >= 0) || !one.gapBefore(column).equals(other.gapBefore(column))) {
        return -1;
      }
      found = differs ? column : found;
    }
    return found;
  }

  private static boolean isVerb(TokenizedTemplate row, int column) {
    String before = wordAt(row, column - 1);
    return BEFORE_A_VERB.contains(before)
        || (before.equals("to") && BEFORE_AN_INFINITIVE.contains(wordAt(row, column - 2)));
  }

  private static boolean isOutcome(TokenizedTemplate row, int column) {
    return Vocabulary.isOutcome(row.text, row.start(column), row.end(column));
  }

  private static String wordAt(TokenizedTemplate row, int column) {
    return column < 0 ? "" : row.word(column).toLowerCase(Locale.ROOT);
  }
}
