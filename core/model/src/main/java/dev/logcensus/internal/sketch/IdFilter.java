package dev.logcensus.internal.sketch;

import dev.logcensus.internal.wire.WireFormatException;
import dev.logcensus.internal.wire.WireInput;
import dev.logcensus.internal.wire.WireOutput;
import org.jspecify.annotations.Nullable;

/**
 * An approximate set of ids with no false negatives, used to prove that a statement was never seen.
 * It is exact up to 8,192 ids. Beyond that it is a Bloom filter of m = 2,883,584 bits and k = 20
 * probes, whose false positive rate at n = 100,000 ids is (1 - exp(-kn/m))^k = 0.96 in a million.
 * Not thread-safe.
 *
 * <p>Stored form: a flag for exact; then either the number of ids and eight bytes for each, or the
 * number of set bits and, up to 360,448 of them, the gap before each; with more, all 45,056 words.
 */
public final class IdFilter {
  private static final int EXACT_LIMIT = 8192;

  /** Twice the promised rate, reached near 105,000 ids: chance alone moves the rate by 1%. */
  private static final double SATURATED_RATE = 2e-6;

  /** This set is emptied when the Bloom filter takes over. */
  private LongSet ids = new LongSet();

  private @Nullable BloomFilter bits;

  /** Returns true if {@code id} was certainly not seen before. */
  public boolean add(long id) {
    if (bits != null) {
      return bits.add(id);
    }
    if (ids.size() < EXACT_LIMIT || ids.contains(id)) {
      return ids.add(id);
    }
    switchToBits().add(id);
    return true;
  }

  /** Merges {@code other} in. */
  public void add(IdFilter other) {
    if (other.bits == null) {
      other.ids.forEach(this::add);
    } else {
      switchToBits().add(other.bits);
    }
  }

  /** False proves that {@code id} was never added. */
  public boolean mightContain(long id) {
    return bits == null ? ids.contains(id) : bits.mightContain(id);
  }

  public boolean isEmpty() {
    return bits == null && ids.size() == 0;
  }

  /** Returns the chance that an id which was never added is taken for a known one. */
  public double falsePositiveRate() {
    return bits == null ? 0 : bits.falsePositiveRate();
  }

  /** Whether the filter is so full that it clearly misses more than one new id in a million. */
  public boolean isSaturated() {
    return falsePositiveRate() > SATURATED_RATE;
  }

  /** Returns the heap bytes, with compressed references. */
  public int footprint() {
    return 24 + ids.footprint() + (bits == null ? 0 : BloomFilter.FOOTPRINT);
  }

  public void writeTo(WireOutput out) {
    out.flag(bits == null);
    if (bits == null) {
      ids.writeTo(out);
    } else {
      bits.writeTo(out);
    }
  }

  public static IdFilter readFrom(WireInput in) throws WireFormatException {
    var filter = new IdFilter();
    if (in.flag()) {
      filter.ids = LongSet.readFrom(in, "known ids", EXACT_LIMIT);
    } else {
      filter.bits = BloomFilter.readFrom(in);
    }
    return filter;
  }

  private BloomFilter switchToBits() {
    if (bits == null) {
      var created = new BloomFilter();
      ids.forEach(created::add);
      ids = new LongSet();
      bits = created;
    }
    return bits;
  }
}
