package dev.logcensus.benchmarks.sketch;

import java.util.Arrays;
import java.util.SplittableRandom;

/**
 * Generates streams of keys with a Zipf distribution over a million keys, for the sketch
 * benchmarks.
 */
final class ZipfStreams {
  private static final int KEYS = 1_000_000;

  private ZipfStreams() {}

  static long[] zipf(double exponent, int length, long seed) {
    double[] cumulative = new double[KEYS];
    Arrays.setAll(cumulative, rank -> Math.pow(rank + 1, -exponent));
    Arrays.parallelPrefix(cumulative, Double::sum);
    SplittableRandom random = new SplittableRandom(seed);
    long[] keys = new long[length];
    for (int i = 0; i < length; i++) {
      int rank = Arrays.binarySearch(cumulative, random.nextDouble() * cumulative[KEYS - 1]);
      // A key is a hash, as a statement's id is.
      keys[i] = new SplittableRandom(rank).nextLong();
    }
    return keys;
  }

  /** From 1 to 16, and always the same for one key, as a type's weight is. */
  static long weightOf(long key) {
    return 1 + (key & 15);
  }
}
