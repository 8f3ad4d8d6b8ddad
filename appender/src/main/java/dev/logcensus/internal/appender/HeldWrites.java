package dev.logcensus.internal.appender;

import dev.logcensus.internal.destination.Writes;
import dev.logcensus.internal.readers.EventReader;
import java.util.Arrays;

/**
 * Keeps what the appenders on this thread have written for an event, until the census appender
 * counts it. The state is arrays of longs, so a thread keeps neither an event nor our class loader
 * alive.
 */
final class HeldWrites {
  /** There is room for several events, since a filter or a layout may itself log. */
  private static final int PLACE_BITS = 2;

  private static final int PLACES = 1 << PLACE_BITS;

  /** The {@link Writes} of each place, and then the keys of their events. */
  private static final ThreadLocal<long[][]> STATE = ThreadLocal.withInitial(HeldWrites::create);

  private HeldWrites() {}

  /** Returns the writes of the event that has this {@link EventReader#key}. */
  static long[] of(long key) {
    return find(key, key);
  }

  /** The same, but the next event with that key starts afresh. */
  static long[] take(long key) {
    return find(key, 0);
  }

  private static long[] find(long key, long keyToLeave) {
    long[][] state = STATE.get();
    int place = (int) ((key * 0x9e3779b97f4a7c15L) >>> (Long.SIZE - PLACE_BITS));
    long[] keys = state[PLACES];
    if (keys[place] != key) {
      Writes.clear(state[place]);
    }
    keys[place] = keyToLeave;
    return state[place];
  }

  private static long[][] create() {
    long[][] state = new long[PLACES + 1][];
    Arrays.setAll(state, place -> place < PLACES ? Writes.create() : new long[PLACES]);
    return state;
  }
}
