package dev.logcensus.internal.sketch;

import java.util.Arrays;

/**
 * Selects the k-th largest of some non-negative values without sorting them. {@link Wfic} uses it
 * to choose which rows to evict.
 */
final class QuickSelect {
  private static final int SAMPLE = 96;

  private QuickSelect() {}

  /**
   * Returns a value that at least {@code k} of the values reach, and fewer than 1.25 k exceed. It
   * guesses from a sample, checks the guess by counting, and otherwise selects exactly. No value
   * may be negative.
   */
  static long reachedBy(long[] values, int k) {
    if (values.length >= 8 * SAMPLE) {
      long[] sample = new long[SAMPLE];
      Arrays.setAll(sample, i -> values[(int) ((2L * i + 1) * values.length / (2 * SAMPLE))]);
      int rank = (int) Math.min(SAMPLE, 1 + 9L * k * SAMPLE / (8L * values.length));
      long guess = kthLargest(sample, SAMPLE, rank);
      if (countOver(values, guess - 1) >= k && countOver(values, guess) < k + k / 4) {
        return guess;
      }
    }
    return kthLargest(values.clone(), values.length, k);
  }

  private static long countOver(long[] values, long limit) {
    long count = 0;
    for (long value : values) {
      count += (limit - value) >>> 63;
    }
    return count;
  }

  /**
   * Returns the {@code k}-th largest (from 1) of the first {@code size} values, which it reorders.
   */
  static long kthLargest(long[] values, int size, int k) {
    int from = 0;
    int to = size;
    int wanted = k - 1;
    for (long random = size; ; ) {
      random = random * 6364136223846793005L + 1442695040888963407L;
      long pivot = values[from + (int) ((random >>> 33) % (to - from))];
      int larger = moveToFront(values, from, to, pivot);
      if (wanted < larger) {
        to = larger;
      } else {
        // Many light items have equal weights, so all values equal to the pivot go in one step.
        from = moveToFront(values, larger, to, pivot - 1);
        if (wanted < from) {
          return pivot;
        }
      }
    }
  }

  /** Moves the values over {@code limit} to the front, with no branch to mispredict. */
  private static int moveToFront(long[] values, int from, int to, long limit) {
    int front = from;
    for (int i = from; i < to; i++) {
      long value = values[i];
      values[i] = values[front];
      values[front] = value;
      front += (int) ((limit - value) >>> 63);
    }
    return front;
  }
}
