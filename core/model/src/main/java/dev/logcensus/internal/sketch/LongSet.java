package dev.logcensus.internal.sketch;

import dev.logcensus.internal.wire.WireFormatException;
import dev.logcensus.internal.wire.WireInput;
import dev.logcensus.internal.wire.WireOutput;
import java.util.Arrays;
import java.util.function.LongConsumer;

/**
 * A growing set of longs: linear probing in a table that is at most half full.
 *
 * <p>Bytes: the size, then each member in eight bytes, in ascending signed order.
 */
final class LongSet {
  private static final long[] NO_SLOTS = {};
  private static final int FIRST_SLOTS = 4;

  /** Zero marks a free slot, so {@code hasZero} records whether zero itself is a member. */
  private long[] slots = NO_SLOTS;

  private boolean hasZero;
  private int size;

  /** Returns whether {@code value} is new. */
  boolean add(long value) {
    if (contains(value)) {
      return false;
    }
    if (value == 0) {
      hasZero = true;
    } else {
      if (2 * (size + 1) > slots.length) {
        grow();
      }
      slots[slotOf(value, slots)] = value;
    }
    size++;
    return true;
  }

  boolean contains(long value) {
    return value == 0 ? hasZero : slots.length > 0 && slots[slotOf(value, slots)] == value;
  }

  int size() {
    return size;
  }

  void forEach(LongConsumer action) {
    if (hasZero) {
      action.accept(0);
    }
    for (long value : slots) {
      if (value != 0) {
        action.accept(value);
      }
    }
  }

  /** Returns the heap bytes: the object, the array's header and its slots. */
  int footprint() {
    return 24 + (slots.length == 0 ? 0 : 16 + Long.BYTES * slots.length);
  }

  long[] toSortedArray() {
    long[] members = new long[size];
    int next = 0;
    for (long value : slots) {
      if (value != 0) {
        members[next++] = value;
      }
    }
    Arrays.sort(members); // the element left unfilled, if any, is the member zero
    return members;
  }

  void writeTo(WireOutput out) {
    out.number(size);
    for (long member : toSortedArray()) {
      out.fixed(member);
    }
  }

  static LongSet readFrom(WireInput in, String what, int limit) throws WireFormatException {
    var set = new LongSet();
    for (int left = in.count(what, limit); left > 0; left--) {
      if (!set.add(in.fixed())) {
        throw new WireFormatException("one of the " + what + " is listed twice");
      }
    }
    return set;
  }

  private static int slotOf(long value, long[] table) {
    int slot = HashProbes.position(HashProbes.next(value), table.length);
    while (table[slot] != 0 && table[slot] != value) {
      slot = (slot + 1) & (table.length - 1);
    }
    return slot;
  }

  private void grow() {
    long[] larger = new long[Math.max(FIRST_SLOTS, 2 * slots.length)];
    for (long value : slots) {
      if (value != 0) {
        larger[slotOf(value, larger)] = value;
      }
    }
    slots = larger;
  }
}
