package dev.logcensus.cli.report;

import java.util.stream.LongStream;

/** The time axis of a report's charts: equal steps of a round length, in epoch milliseconds. */
record TimeAxis(long start, long step, int size) {
  /** Takes the share of a stretch of time that lies in one step. */
  interface Slices {
    void accept(int index, double share);
  }

  private static final int MOST_STEPS = 124;
  private static final long DAY = 86_400_000;
  private static final long[] ROUND_SECONDS = {
    1, 2, 5, 10, 15, 30, 60, 120, 300, 600, 900, 1800, 3600, 7200, 10_800, 21_600, 43_200, 86_400
  };

  /** Covers the time given, in steps no shorter than {@code finest} as long as that is round. */
  static TimeAxis over(long from, long to, long finest) {
    long least = Math.max(finest, (to - from) / MOST_STEPS);
    long step =
        LongStream.of(ROUND_SECONDS)
            .map(seconds -> seconds * 1000)
            .filter(round -> round >= least)
            .findFirst()
            .orElse((least / DAY + 1) * DAY);
    long start = Math.floorDiv(from, step) * step;
    return new TimeAxis(start, step, (int) (Math.max(0, to - 1 - start) / step) + 1);
  }

  /** Cuts a stretch of time at the steps. The shares add up to 1, also for a mere instant. */
  void slice(long from, long to, Slices slices) {
    if (to <= from) {
      slices.accept(indexOf(from), 1);
      return;
    }
    for (int index = indexOf(from); index <= indexOf(to - 1); index++) {
      long begin = start + index * step;
      long inside = Math.min(to, begin + step) - Math.max(from, begin);
      slices.accept(index, (double) inside / (double) (to - from));
    }
  }

  int indexOf(long millis) {
    return (int) Math.max(0, Math.min(size - 1, (millis - start) / step));
  }
}
