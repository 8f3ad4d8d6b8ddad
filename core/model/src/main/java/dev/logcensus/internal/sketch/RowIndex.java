package dev.logcensus.internal.sketch;

import java.util.Arrays;

/** Finds a row by its key, which is the first of the row's cells. Rows are only ever added. */
final class RowIndex {
  private static final long SPREAD = 0x9e3779b97f4a7c15L;

  /** A place holds its row modulo this. Few summaries have more rows; those try each lap. */
  private static final int LAP = Character.MAX_VALUE;

  /** Open addressing, at most a quarter full: row + 1, or 0. */
  private final char[] places;

  RowIndex(int capacity) {
    places = new char[Integer.highestOneBit(Math.max(1, 4 * capacity - 1)) << 1];
  }

  /** The row among the first {@code size}, or -1. */
  int find(long key, long[] cells, int stride, int size) {
    int mask = places.length - 1;
    int at = home(key);
    int row = places[at & mask] - 1;
    while (row >= 0 && cells[row * stride] != key) {
      row = size - row > LAP ? row + LAP : places[++at & mask] - 1;
    }
    return row;
  }

  void add(long key, int row) {
    int mask = places.length - 1;
    int at = home(key);
    while (places[at & mask] != 0) {
      at++;
    }
    places[at & mask] = (char) ((row < LAP ? row : row % LAP) + 1);
  }

  void clear() {
    Arrays.fill(places, (char) 0);
  }

  long footprint() {
    return 32 + 2L * places.length;
  }

  private static int home(long key) {
    return (int) ((key * SPREAD) >>> 40);
  }
}
