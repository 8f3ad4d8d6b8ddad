package dev.logcensus.sketch;

/** Quickselect. */
final class Selection {
  private Selection() {}

  /** The {@code k}-th largest (from 1) of the first {@code size} values, which it reorders. */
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
        // Ties are the rule among light items, so they leave in one step.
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
