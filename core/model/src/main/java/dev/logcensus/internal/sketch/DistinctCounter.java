package dev.logcensus.internal.sketch;

import com.dynatrace.hash4j.distinctcount.HyperLogLog;
import dev.logcensus.internal.wire.WireFormatException;
import dev.logcensus.internal.wire.WireInput;
import dev.logcensus.internal.wire.WireOutput;
import org.jspecify.annotations.Nullable;

/**
 * Counts distinct 64-bit hashes: exactly up to 256, and beyond that with a HyperLogLog whose
 * relative standard error is 1.04 / sqrt(4096), about 1.6%. Not thread-safe.
 *
 * <p>Bytes: a flag for exact; then either the number of hashes and eight bytes for each, or the
 * length 3,072 and hash4j's state, 4,096 registers of six bits.
 */
public final class DistinctCounter {
  private static final int PRECISION = 12;
  private static final int STATE_BYTES = (6 << PRECISION) / Byte.SIZE;

  /** A table for this many hashes takes 4 KB, about as much as the registers. */
  private static final int EXACT_LIMIT = 256;

  /** The relative standard error of an estimate that is not exact. */
  public static final double STANDARD_ERROR = 1.04 / Math.sqrt(1 << PRECISION);

  /** This set is emptied when the HyperLogLog takes over. */
  private LongSet hashes = new LongSet();

  private @Nullable HyperLogLog registers;

  public void add(long hash) {
    if (registers != null) {
      registers.add(hash);
    } else if (hashes.size() < EXACT_LIMIT) {
      hashes.add(hash);
    } else if (!hashes.contains(hash)) {
      switchToRegisters().add(hash);
    }
  }

  /** Merges {@code other} in. A hash that both have seen counts once. */
  public void add(DistinctCounter other) {
    if (other.registers == null) {
      other.hashes.forEach(this::add);
    } else {
      switchToRegisters().add(other.registers);
    }
  }

  public long estimate() {
    return registers == null
        ? hashes.size()
        : Math.max(EXACT_LIMIT + 1, Math.round(registers.getDistinctCountEstimate()));
  }

  public boolean isExact() {
    return registers == null;
  }

  public boolean isEmpty() {
    return registers == null && hashes.size() == 0;
  }

  /** Returns the heap bytes, with compressed references. */
  public int footprint() {
    return 24 + hashes.footprint() + (registers == null ? 0 : 40 + STATE_BYTES);
  }

  public void writeTo(WireOutput out) {
    out.flag(registers == null);
    if (registers == null) {
      hashes.writeTo(out);
    } else {
      out.bytes(registers.getState());
    }
  }

  public static DistinctCounter readFrom(WireInput in) throws WireFormatException {
    var counter = new DistinctCounter();
    if (in.flag()) {
      counter.hashes = LongSet.readFrom(in, "hashes of distinct values", EXACT_LIMIT);
      return counter;
    }
    byte[] state = in.bytes("bytes of a distinct count", STATE_BYTES);
    if (state.length != STATE_BYTES) {
      throw new WireFormatException(
          "a distinct count has " + state.length + " bytes where it needs " + STATE_BYTES);
    }
    counter.registers = HyperLogLog.wrap(state);
    double estimate = counter.registers.getDistinctCountEstimate();
    if (!(estimate > 0 && estimate < 0x1p63)) {
      throw new WireFormatException("a large distinct count of " + estimate + " is impossible");
    }
    return counter;
  }

  private HyperLogLog switchToRegisters() {
    if (registers == null) {
      HyperLogLog created = HyperLogLog.create(PRECISION);
      hashes.forEach(created::add);
      hashes = new LongSet();
      registers = created;
    }
    return registers;
  }
}
