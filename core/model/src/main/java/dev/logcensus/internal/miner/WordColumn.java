package dev.logcensus.internal.miner;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The words that the templates in a {@link PatternFinder} have at one position where they differ,
 * and how often each occurs.
 */
final class WordColumn {
  private final List<TokenizedTemplate> rows;
  final int index;
  final boolean hasUnspaced;
  private final long[] hashes;
  private final int[] counts;

  /** For each row whose word is text without spaces. */
  private final @Nullable UnspacedText[] units;

  private final HashCounter pairs;

  WordColumn(List<TokenizedTemplate> rows, int index) {
    this.rows = rows;
    this.index = index;
    hashes = new long[rows.size()];
    for (int row = 0; row < hashes.length; row++) {
      hashes[row] = TemplateTokenizer.mix(rows.get(row).hash(index), index);
    }
    counts = HashCounter.occurrences(hashes);
    units = new UnspacedText[rows.size()];
    List<UnspacedText> unspaced = new ArrayList<>();
    for (int row = 0; row < hashes.length; row++) {
      if (rows.get(row).isUnspaced(index)) {
        UnspacedText word = new UnspacedText(rows.get(row).word(index));
        units[row] = word;
        unspaced.add(word);
      }
    }
    pairs = UnspacedText.countPairs(unspaced);
    hasUnspaced = !unspaced.isEmpty();
  }

  static boolean varies(List<TokenizedTemplate> rows, int index) {
    for (TokenizedTemplate row : rows) {
      if (!row.hasSameWord(rows.get(0), index)) {
        return true;
      }
    }
    return false;
  }

  /** Returns the share of a row's signature that stands for this word as it is. */
  long signature(int row) {
    return hashes[row];
  }

  /**
   * Like {@link #signature(int)}, once whatever occurs at most {@code rare} times has been taken
   * out.
   */
  long signature(int row, int rare) {
    if (counts[row] > rare) {
      return signature(row);
    }
    UnspacedText word = units[row];
    return word == null ? 0 : word.frameHash(pairs, rare) * (2L * index + 1);
  }

  boolean isSameIn(int[] group) {
    long first = hashes[group[0]];
    for (int row : group) {
      if (hashes[row] != first) {
        return false;
      }
    }
    return true;
  }

  /**
   * Returns, for each variable in the group's frame, the different words that the group has there.
   */
  List<Set<String>> fillings(int[] group, int rare) {
    List<Set<String>> fillings = new ArrayList<>();
    for (int row : group) {
      List<String> words = frame(row, rare).fillings();
      for (int i = 0; i < words.size(); i++) {
        if (i == fillings.size()) {
          fillings.add(new HashSet<>());
        }
        fillings.get(i).add(words.get(i));
      }
    }
    return fillings;
  }

  WordFrame frame(int row, int rare) {
    UnspacedText word = units[row];
    return word == null
        ? WordFrame.variable(rows.get(row).word(index))
        : WordFrame.of(word, pairs, rare);
  }
}
