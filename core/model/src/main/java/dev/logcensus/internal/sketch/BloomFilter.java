package dev.logcensus.internal.sketch;

import dev.logcensus.internal.wire.WireFormatException;
import dev.logcensus.internal.wire.WireInput;
import dev.logcensus.internal.wire.WireOutput;

/**
 * The Bloom filter that {@link IdFilter} switches to when it has too many ids to hold exactly. That
 * class documents the error rate and the stored form.
 */
final class BloomFilter {
  private static final int WORDS = 45_056;
  private static final int BITS = WORDS * Long.SIZE;
  private static final int PROBES = 20;

  /**
   * A gap between set bits takes about one byte to store, so up to this many bits a list of gaps is
   * shorter than the whole bit array.
   */
  private static final int SPARSE_LIMIT = WORDS * Long.BYTES;

  /** Heap bytes: the object, the array's header and its words. */
  static final int FOOTPRINT = 24 + 16 + WORDS * Long.BYTES;

  private final long[] words = new long[WORDS];
  private int ones;

  /** Returns whether a bit changed. */
  boolean add(long id) {
    if (ones == BITS) {
      return false;
    }
    int changed = 0;
    long probe = id;
    for (int i = 0; i < PROBES; i++) {
      probe = HashProbes.next(probe);
      changed += set(HashProbes.position(probe, BITS));
    }
    ones += changed;
    return changed > 0;
  }

  void add(BloomFilter other) {
    int count = 0;
    for (int i = 0; i < WORDS; i++) {
      words[i] |= other.words[i];
      count += Long.bitCount(words[i]);
    }
    ones = count;
  }

  boolean mightContain(long id) {
    long probe = id;
    for (int i = 0; i < PROBES; i++) {
      probe = HashProbes.next(probe);
      int bit = HashProbes.position(probe, BITS);
      if ((words[bit >>> 6] >>> bit & 1) == 0) {
        return false;
      }
    }
    return true;
  }

  double falsePositiveRate() {
    return Math.pow((double) ones / BITS, PROBES);
  }

  void writeTo(WireOutput out) {
    out.number(ones);
    if (ones > SPARSE_LIMIT) {
      for (long word : words) {
        out.fixed(word);
      }
      return;
    }
    int previous = -1;
    for (int i = 0; i < WORDS; i++) {
      for (long rest = words[i]; rest != 0; rest &= rest - 1) {
        int bit = i * Long.SIZE + Long.numberOfTrailingZeros(rest);
        GapEncoding.writePosition(out, previous, bit);
        previous = bit;
      }
    }
  }

  static BloomFilter readFrom(WireInput in) throws WireFormatException {
    long stated = in.number();
    if (stated == 0 || stated > BITS) {
      throw new WireFormatException("a filter of " + BITS + " bits claims " + stated + " ones");
    }
    var filter = new BloomFilter();
    if (stated > SPARSE_LIMIT) {
      for (int i = 0; i < WORDS; i++) {
        filter.words[i] = in.fixed();
        filter.ones += Long.bitCount(filter.words[i]);
      }
    } else {
      for (int bit = -1; filter.ones < stated; filter.ones += filter.set(bit)) {
        bit = GapEncoding.readPosition(in, bit, BITS);
      }
    }
    if (filter.ones != stated) {
      throw new WireFormatException("a filter has " + filter.ones + " ones but claims " + stated);
    }
    return filter;
  }

  /**
   * Sets a bit and returns 1 if it was clear. It avoids a branch, which would be unpredictable in a
   * half-full filter.
   */
  private int set(int bit) {
    long word = words[bit >>> 6];
    words[bit >>> 6] = word | 1L << bit;
    return (int) (~word >>> bit & 1);
  }
}
