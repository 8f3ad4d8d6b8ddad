package dev.logcensus.internal.miner;

import java.nio.IntBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntToLongFunction;

/**
 * Finds the patterns among templates that have the same punctuation (a family), whatever their
 * order. Each template is a row, and each word position a column.
 *
 * <p>Rows are grouped in two ways: by all their words but one, which finds a single variable among
 * few rows, and by their frequent words alone, which finds several variables that change at once.
 * {@link VariableDetector} then judges each place in which a group differs.
 */
final class PatternFinder {
  /** No part of a word counts as frequent, so a word that differs is replaced whole. */
  private static final int WHOLE_WORDS = Integer.MAX_VALUE;

  /** A variable can be longer than the word it replaces. */
  private static final int LONGEST_PATTERN = TemplateBuffer.MAX_LENGTH + 32;

  private final List<TokenizedTemplate> rows;
  private final List<WordColumn> varying = new ArrayList<>();
  private final Set<Long> judged = new HashSet<>();
  private final Set<String> patterns = new HashSet<>();

  /** For each row, the sum of the signatures of its words. */
  private final long[] wholes;

  private PatternFinder(List<TokenizedTemplate> rows) {
    this.rows = rows;
    wholes = new long[rows.size()];
    for (int index = 0; index < rows.get(0).width(); index++) {
      if (WordColumn.varies(rows, index)) {
        WordColumn column = new WordColumn(rows, index);
        varying.add(column);
        Arrays.setAll(wholes, row -> wholes[row] + column.signature(row));
      }
    }
  }

  static Set<String> mine(Set<String> templates) {
    if (templates.size() < 2) {
      return Set.of();
    }
    List<TokenizedTemplate> rows = new ArrayList<>(templates.size());
    for (String template : templates) {
      TokenizedTemplate row = new TokenizedTemplate(template);
      rows.add(row);
      if (row.width() != rows.get(0).width()) {
        return Set.of(); // Widths differ only if a damaged summary has wrong families.
      }
    }
    return new PatternFinder(rows).patterns();
  }

  private Set<String> patterns() {
    for (WordColumn column : varying) {
      groupBy(row -> wholes[row] - column.signature(row), WHOLE_WORDS);
    }
    boolean unspaced = varying.stream().anyMatch(column -> column.hasUnspaced);
    if (unspaced || varying.size() > 1) {
      for (int limit = 2; limit < 4 * rows.size(); limit *= 4) {
        int rare = limit;
        groupBy(row -> frequentWords(row, rare), unspaced ? rare : WHOLE_WORDS);
      }
    }
    return patterns;
  }

  private long frequentWords(int row, int rare) {
    long signature = 0;
    for (WordColumn column : varying) {
      signature += column.signature(row, rare);
    }
    return signature;
  }

  private void groupBy(IntToLongFunction signature, int rare) {
    long[] signatures = new long[rows.size()];
    Arrays.setAll(signatures, signature);
    int[] sizes = HashCounter.occurrences(signatures);
    Map<Long, IntBuffer> groups = new HashMap<>();
    for (int row = 0; row < signatures.length; row++) {
      int size = sizes[row];
      if (size > 1) {
        groups.computeIfAbsent(signatures[row], unused -> IntBuffer.allocate(size)).put(row);
      }
    }
    for (IntBuffer group : groups.values()) {
      long members = rare;
      for (int row : group.array()) {
        members += TemplateTokenizer.mix(wholes[row], 0);
      }
      if (judged.add(members)) { // The same group is often found in several ways.
        generalise(group.array(), rare);
      }
    }
  }

  /** Adds the pattern of a group, if every place in which it differs is a variable. */
  private void generalise(int[] group, int rare) {
    TokenizedTemplate first = rows.get(group[0]);
    List<WordColumn> differing = new ArrayList<>(varying);
    differing.removeIf(column -> column.isSameIn(group));
    int constants = 0;
    int variables = 0;
    for (int index = 0; index < first.width(); index++) {
      constants += first.constantWords(index);
    }
    for (WordColumn column : differing) {
      WordFrame frame = column.frame(group[0], rare);
      constants += frame.constantWords() - first.constantWords(column.index);
      variables += frame.fillings().size();
    }
    if (!VariableDetector.isAnchored(constants, variables)) {
      return;
    }
    for (WordColumn column : differing) {
      for (Set<String> words : column.fillings(group, rare)) {
        if (!VariableDetector.isVariable(words, first, column.index, constants, variables)) {
          return;
        }
      }
    }
    StringBuilder pattern = new StringBuilder().append(first.text);
    for (int i = differing.size() - 1; i >= 0; i--) {
      WordColumn column = differing.get(i);
      String word = column.frame(group[0], rare).pattern();
      pattern.replace(first.start(column.index), first.end(column.index), word);
    }
    if (pattern.length() <= LONGEST_PATTERN) {
      patterns.add(pattern.toString());
    }
  }
}
