package dev.logcensus.internal.sketch;

import java.util.Arrays;

/**
 * The hash index of a {@link Wfic}. It finds a row by its key, which is the first of the row's
 * cells. Rows are added one by one and removed only all at once.
 */
final class RowIndex {
  private static final long SPREAD = 0x9e3779b97f4a7c15L;

  /**
   * A slot has 16 bits, so it holds its row number modulo this. In the few summaries that have more
   * rows, a lookup tries each row with that remainder.
   */
  private static final int ROW_MODULUS = Character.MAX_VALUE;

  /** An open-addressing table, at most a quarter full. A slot holds its row + 1, or 0 if free. */
  private final char[] slots;

  RowIndex(int capacity) {
    slots = new char[Integer.highestOneBit(Math.max(1, 4 * capacity - 1)) << 1];
  }

  /** Returns the row with this key among the first {@code size} rows, or -1. */
  int find(long key, long[] cells, int stride, int size) {
    int mask = slots.length - 1;
    int at = firstSlot(key);
    int row = slots[at & mask] - 1;
    while (row >= 0 && cells[row * stride] != key) {
      row = size - row > ROW_MODULUS ? row + ROW_MODULUS : slots[++at & mask] - 1;
    }
    return row;
  }

  void add(long key, int row) {
    int mask = slots.length - 1;
    int at = firstSlot(key);
    while (slots[at & mask] != 0) {
      at++;
    }
    slots[at & mask] = (char) ((row < ROW_MODULUS ? row : row % ROW_MODULUS) + 1);
  }

  void clear() {
    Arrays.fill(slots, (char) 0);
  }

  long footprint() {
    return 32 + 2L * slots.length;
  }

  private static int firstSlot(long key) {
    return (int) ((key * SPREAD) >>> 40);
  }
}
