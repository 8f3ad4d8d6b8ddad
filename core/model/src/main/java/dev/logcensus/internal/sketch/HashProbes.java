package dev.logcensus.internal.sketch;

/**
 * Derives many table positions from one id, as the high bits of a linear congruential sequence.
 * Stored filters and counts depend on these positions, so they must never change.
 */
final class HashProbes {
  /** The multiplier of the JDK's L64X128MixRandom. */
  private static final long MULTIPLIER = 0xd1342543de82ef95L;

  private HashProbes() {}

  /** Returns the probe after {@code probe}; the first is the one after the id itself. */
  static long next(long probe) {
    return (probe + 1) * MULTIPLIER;
  }

  /** Returns a position from 0 to {@code size - 1}. */
  static int position(long probe, int size) {
    return (int) (((probe >>> 32) * size) >>> 32);
  }
}
