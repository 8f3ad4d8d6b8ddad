package dev.logcensus.internal.sketch;

import dev.logcensus.internal.wire.WireFormatException;
import dev.logcensus.internal.wire.WireInput;
import dev.logcensus.internal.wire.WireOutput;

/**
 * Cormode and Muthukrishnan's Count-Min sketch: how often any id occurred, in 128 KB that are taken
 * at the first count. An estimate is never under the truth. With 4 rows of 4,096 counters it is
 * over by more than e / 4096 of the total, 0.066%, for at most a share exp(-4), 1.8%, of all ids.
 * Not thread-safe.
 *
 * <p>Bytes: the total; unless that is 0, for each row the number of counters in use, and for each
 * of those the unused counters before it and its value.
 */
public final class CountMin {
  private static final int ROWS = 4;
  private static final int WIDTH = 4096;
  private static final long[] NO_COUNTERS = {};

  private long[] counters = NO_COUNTERS;
  private long total;

  /** Counts {@code count} more occurrences, which must not be negative. */
  public void add(long id, long count) {
    if (count < 0) {
      throw new IllegalArgumentException("count must not be negative, found " + count);
    }
    if (count == 0) {
      return;
    }
    // No call follows a store, so an Error cannot leave rows that disagree with the total.
    long[] table = total == 0 ? new long[ROWS * WIDTH] : counters;
    int[] places = new int[ROWS];
    long[] sums = new long[ROWS];
    long probe = id;
    for (int row = 0; row < ROWS; row++) {
      probe = HashProbes.next(probe);
      places[row] = row * WIDTH + HashProbes.position(probe, WIDTH);
      sums[row] = Saturating.add(table[places[row]], count);
    }
    total = Saturating.add(total, count);
    counters = table;
    for (int row = 0; row < ROWS; row++) {
      table[places[row]] = sums[row];
    }
  }

  /** Merges {@code other} in. */
  public void add(CountMin other) {
    if (other.total == 0) {
      return;
    }
    long[] sums = other.counters.clone();
    for (int at = 0; at < counters.length; at++) {
      sums[at] = Saturating.add(sums[at], counters[at]);
    }
    total = Saturating.add(total, other.total);
    counters = sums;
  }

  public long estimate(long id) {
    if (total == 0) {
      return 0;
    }
    long least = Long.MAX_VALUE;
    long probe = id;
    for (int row = 0; row < ROWS; row++) {
      probe = HashProbes.next(probe);
      least = Math.min(least, counters[row * WIDTH + HashProbes.position(probe, WIDTH)]);
    }
    return least;
  }

  /**
   * Returns the most by which 98% of estimates exceed the truth. It is rounded down, because an
   * excess is a whole number.
   */
  public long error() {
    return (long) (Math.E / WIDTH * (double) total);
  }

  public void writeTo(WireOutput out) {
    out.number(total);
    for (int start = 0; start < counters.length; start += WIDTH) {
      writeRow(out, start);
    }
  }

  public static CountMin readFrom(WireInput in) throws WireFormatException {
    var sketch = new CountMin();
    long total = in.number();
    if (total > 0) {
      sketch.counters = new long[ROWS * WIDTH];
      sketch.total = total;
    }
    for (int start = 0; start < sketch.counters.length; start += WIDTH) {
      sketch.readRow(in, start);
    }
    return sketch;
  }

  private void writeRow(WireOutput out, int start) {
    int used = 0;
    for (int column = 0; column < WIDTH; column++) {
      used += Long.signum(counters[start + column]);
    }
    out.number(used);
    int previous = -1;
    for (int column = 0; column < WIDTH; column++) {
      if (counters[start + column] != 0) {
        GapEncoding.writePosition(out, previous, column);
        out.number(counters[start + column]);
        previous = column;
      }
    }
  }

  private void readRow(WireInput in, int start) throws WireFormatException {
    long sum = 0;
    int column = -1;
    for (int left = in.count("counters in a row", WIDTH); left > 0; left--) {
      column = GapEncoding.readPosition(in, column, WIDTH);
      counters[start + column] = in.number();
      sum = Saturating.add(sum, counters[start + column]);
    }
    if (sum != total) {
      throw new WireFormatException("a row of counters adds up to " + sum + ", not " + total);
    }
  }
}
