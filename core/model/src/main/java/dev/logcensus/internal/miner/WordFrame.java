package dev.logcensus.internal.miner;

import static dev.logcensus.internal.statement.Statement.VARIABLE;

import java.util.ArrayList;
import java.util.List;

/**
 * A word split into its constant parts and its rare parts, which may become variables. Only text
 * without spaces has constant parts.
 *
 * @param parts the constant text around the variables: one more than there are fillings
 * @param fillings what stood in each variable
 */
record WordFrame(List<String> parts, List<String> fillings) {
  private static final List<String> NOTHING_AROUND = List.of("", "");

  static WordFrame variable(String word) {
    return new WordFrame(NOTHING_AROUND, List.of(word));
  }

  /**
   * Splits text without spaces, keeping the units that are in a pair seen more than {@code rare}
   * times.
   */
  static WordFrame of(UnspacedText units, HashCounter pairs, int rare) {
    List<String> parts = new ArrayList<>();
    List<String> fillings = new ArrayList<>();
    int from = 0;
    boolean inConstant = true;
    for (int unit = 0; unit < units.size(); unit++) {
      boolean constant = units.isConstant(unit, pairs, rare);
      if (constant != inConstant) {
        (inConstant ? parts : fillings).add(units.text(from, unit));
        from = unit;
        inConstant = constant;
      }
    }
    (inConstant ? parts : fillings).add(units.text(from, units.size()));
    if (!inConstant) {
      parts.add("");
    }
    return new WordFrame(parts, fillings);
  }

  String pattern() {
    return String.join(VARIABLE, parts);
  }

  int constantWords() {
    return UnspacedText.wordsIn(String.join("", parts));
  }
}
