package dev.logcensus.internal.miner;

import static dev.logcensus.internal.statement.Statement.VARIABLE;

import java.util.Locale;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Finds the words of a mined template that stand where a name is expected, as in {@code owner=ann},
 * "user ann" and "for Ann Lee". Learning leaves these alone until it has seen several. This guesses
 * from one template, so it may hide a constant, and its result never makes an id.
 */
public final class LikelyNames {
  private static final Set<String> PEOPLE =
      Set.of("user", "username", "account", "customer", "tenant");

  private LikelyNames() {}

  /** Replaces each likely name by a variable. */
  public static String hide(String template) {
    return hide(template, word -> true);
  }

  /** Like the other {@code hide}, but only for the words that {@code mayHide} accepts. */
  public static String hide(String template, Predicate<String> mayHide) {
    TokenizedTemplate row = new TokenizedTemplate(template);
    StringBuilder hidden = new StringBuilder();
    boolean afterName = false;
    boolean afterHidden = false;
    for (int column = 0; column < row.width(); column++) {
      String word = row.word(column);
      boolean continues = afterName && row.gapBefore(column).equals(" ") && isCapitalised(word);
      afterName = continues || beginsName(row, column);
      boolean hides = afterName && mayHide.test(word);
      if (!(hides && continues && afterHidden)) {
        hidden.append(row.gapBefore(column)).append(hides ? VARIABLE : word);
      }
      afterHidden = hides;
    }
    return hidden.append(row.gapBefore(row.width())).toString();
  }

  /** Returns the words of a template, as {@link #hide} tests them. */
  public static Set<String> wordsOf(String template) {
    TokenizedTemplate row = new TokenizedTemplate(template);
    return IntStream.range(0, row.width()).mapToObj(row::word).collect(Collectors.toSet());
  }

  private static boolean beginsName(TokenizedTemplate row, int column) {
    String word = row.word(column);
    if (column == 0
        || word.contains(VARIABLE)
        || ShortNames.isOne(word)
        || VariableDetector.expectsState(row, column)) {
      return false;
    }
    if (VariableDetector.expectsName(row, column)) {
      return true;
    }
    String before = row.word(column - 1).toLowerCase(Locale.ROOT);
    if (!row.gapBefore(column).matches(" ?[(\\[]?")) {
      return false;
    }
    if (isCapitalised(word)) {
      return before.equals("to")
          || (row.roles(column - 1) & (Vocabulary.NAMED | Vocabulary.AGENT)) != 0;
    }
    return PEOPLE.contains(before)
        && (row.roles(column) & (Vocabulary.PREPOSITION | Vocabulary.COMPARISON | Vocabulary.NAMED))
            == 0
        && !row.gapBefore(column + 1).startsWith("=")
        && !Vocabulary.isOutcome(row.text, row.start(column), row.end(column));
  }

  private static boolean isCapitalised(String word) {
    return Character.isUpperCase(word.charAt(0)) && word.chars().anyMatch(Character::isLowerCase);
  }
}
