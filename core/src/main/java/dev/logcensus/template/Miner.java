package dev.logcensus.template;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntToLongFunction;

/**
 * Finds the patterns in the templates of one family, whatever their order.
 *
 * <p>Rows are grouped in two ways: by all their words but one, which finds a single variable among
 * few rows, and by their frequent words alone, which finds several variables that change at once.
 * {@link Evidence} then judges each place in which a group differs.
 */
final class Miner {
  /** No part of a word counts as frequent, so a word that differs is replaced whole. */
  private static final int WHOLE_WORDS = Integer.MAX_VALUE;

  /** A variable can be longer than the word it replaces. */
  private static final int LONGEST_PATTERN = TemplateBuffer.MAX_LENGTH + 32;

  private final List<Row> rows;
  private final List<Column> columns = new ArrayList<>();
  private final Set<String> patterns = new HashSet<>();

  private Miner(List<Row> rows) {
    this.rows = rows;
    for (int index = 0; index < rows.get(0).width(); index++) {
      columns.add(new Column(rows, index));
    }
  }

  static Set<String> mine(Collection<String> templates) {
    List<Row> rows = templates.stream().map(Row::new).toList();
    // Widths differ only if a family was not computed here, as in a damaged summary.
    if (rows.size() < 2 || rows.stream().anyMatch(row -> row.width() != rows.get(0).width())) {
      return Set.of();
    }
    return new Miner(rows).patterns();
  }

  private Set<String> patterns() {
    List<Column> varying = columns.stream().filter(Column::varies).toList();
    long[] whole = new long[rows.size()];
    for (Column column : varying) {
      for (int row = 0; row < whole.length; row++) {
        whole[row] += column.signature(row);
      }
    }
    for (Column column : varying) {
      groupBy(row -> whole[row] - column.signature(row), WHOLE_WORDS);
    }
    for (int limit = 2; limit < 4 * rows.size(); limit *= 4) {
      int rare = limit;
      groupBy(row -> frequentWords(varying, row, rare), rare);
    }
    return patterns;
  }

  private static long frequentWords(List<Column> varying, int row, int rare) {
    long signature = 0;
    for (Column column : varying) {
      signature += column.signature(row, rare);
    }
    return signature;
  }

  private void groupBy(IntToLongFunction signature, int rare) {
    long[] signatures = new long[rows.size()];
    for (int row = 0; row < signatures.length; row++) {
      signatures[row] = signature.applyAsLong(row);
    }
    Tally tally = Tally.of(signatures);
    Map<Long, List<Integer>> groups = new HashMap<>();
    for (int row = 0; row < signatures.length; row++) {
      if (tally.count(signatures[row]) > 1) {
        groups.computeIfAbsent(signatures[row], unused -> new ArrayList<>()).add(row);
      }
    }
    groups.values().forEach(group -> generalise(group, rare));
  }

  /** Adds the pattern of a group, if every place in which it differs is a variable. */
  private void generalise(List<Integer> group, int rare) {
    Row first = rows.get(group.get(0));
    StringBuilder pattern = new StringBuilder();
    List<Integer> differing = new ArrayList<>();
    int constants = 0;
    int variables = 0;
    for (int index = 0; index < columns.size(); index++) {
      Column column = columns.get(index);
      boolean same = column.isSameIn(group);
      Frame frame = same ? Frame.constant(first.word(index)) : column.frame(group.get(0), rare);
      pattern.append(first.gapBefore(index)).append(frame.pattern());
      constants += frame.constantWords();
      if (!same) {
        differing.add(index);
        variables += frame.fillings().size();
      }
    }
    pattern.append(first.gapBefore(columns.size()));
    if (pattern.length() > LONGEST_PATTERN || !Evidence.isAnchored(constants, variables)) {
      return;
    }
    for (int index : differing) {
      for (Set<String> words : fillings(columns.get(index), group, rare)) {
        if (!Evidence.isVariable(words, first, index, constants, variables)) {
          return;
        }
      }
    }
    patterns.add(pattern.toString());
  }

  /** For each variable in a column's frame, the different words that the group has there. */
  private static List<Set<String>> fillings(Column column, List<Integer> group, int rare) {
    List<Set<String>> fillings = new ArrayList<>();
    for (int row : group) {
      List<String> words = column.frame(row, rare).fillings();
      for (int i = 0; i < words.size(); i++) {
        if (i == fillings.size()) {
          fillings.add(new HashSet<>());
        }
        fillings.get(i).add(words.get(i));
      }
    }
    return fillings;
  }
}
