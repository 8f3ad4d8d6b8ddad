package dev.logcensus.template;

import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The words that the rows of a family have in one place, and how often each occurs. */
final class Column {
  private final List<Row> rows;
  private final int index;
  private final long[] hashes;
  private final int[] counts;

  /** For each row whose word is text without spaces. */
  private final @Nullable Units[] units;

  private final Tally pairs;

  Column(List<Row> rows, int index) {
    this.rows = rows;
    this.index = index;
    hashes = new long[rows.size()];
    counts = new int[rows.size()];
    units = new Units[rows.size()];
    for (int row = 0; row < hashes.length; row++) {
      hashes[row] = rows.get(row).hash(index);
    }
    Tally tally = Tally.of(hashes);
    for (int row = 0; row < hashes.length; row++) {
      counts[row] = tally.count(hashes[row]);
      if (varies() && rows.get(row).isUnspaced(index)) {
        units[row] = new Units(rows.get(row).word(index));
      }
    }
    pairs = Units.countPairs(Arrays.stream(units).filter(Objects::nonNull).toList());
  }

  boolean varies() {
    return counts[0] < counts.length;
  }

  /** The share of a row's signature that stands for this word as it is. */
  long signature(int row) {
    return Words.mix(hashes[row], index);
  }

  /** The same, once whatever occurs at most {@code rare} times has been taken out. */
  long signature(int row, int rare) {
    if (counts[row] > rare) {
      return signature(row);
    }
    Frame frame = units[row] == null ? null : frame(row, rare);
    if (frame == null || frame.constantWords() == 0) {
      return 0;
    }
    char[] pattern = frame.pattern().toCharArray();
    return Words.mix(Words.hash(pattern, 0, pattern.length), index);
  }

  boolean isSameIn(List<Integer> group) {
    long first = hashes[group.get(0)];
    return group.stream().allMatch(row -> hashes[row] == first);
  }

  Frame frame(int row, int rare) {
    Units word = units[row];
    return word == null ? Frame.variable(rows.get(row).word(index)) : Frame.of(word, pairs, rare);
  }
}
