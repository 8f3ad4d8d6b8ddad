package dev.logcensus.internal.capture;

import java.util.Arrays;

/**
 * Remembers what the threads of asynchronous appenders wrote for the latest events, some 10,000 if
 * there are two, so that an event counts once, by its largest write, whichever of them write it.
 * Only those threads come here, so no log call waits for the lock. It takes a megabyte from the
 * first write on.
 */
public final class BackgroundWrites {
  /* An event has one entry for its largest write, and one for each thread that wrote it. A thread's
   * writes add up, because under a coarse clock several events can have the same fingerprint. An
   * entry packs a hash above the bytes. When the newer table is half full, the older is dropped. */
  private static final int SLOT_BITS = 16;
  private static final int SLOTS = 1 << SLOT_BITS;
  private static final long BYTES = (1L << 28) - 1;
  private static final long NO_THREAD = -1;

  private long[] newer = {};
  private long[] older = {};
  private int used;

  BackgroundWrites() {}

  /** Returns by how much a write of this thread exceeds the other threads' writes of the event. */
  public synchronized long beyondLargest(long fingerprint, long bytes) {
    if (newer.length == 0) {
      older = new long[SLOTS];
      newer = new long[SLOTS];
    } else if (used >= SLOTS / 2) {
      Arrays.fill(older, 0);
      long[] emptied = older;
      older = newer;
      newer = emptied;
      used = 0;
    }
    long event = mix(fingerprint);
    int own = entryOf(event, Thread.currentThread().getId());
    int largest = entryOf(event, NO_THREAD);
    newer[own] += Math.min(bytes, BYTES - (newer[own] & BYTES));
    long beyond = Math.max(0, (newer[own] & BYTES) - (newer[largest] & BYTES));
    newer[largest] += beyond;
    return beyond;
  }

  /** Returns the place of an entry in the newer table, where it is put if it was not there. */
  private int entryOf(long event, long thread) {
    long hash = (mix(event + thread) | Long.MIN_VALUE) & ~BYTES;
    int at = find(newer, event, hash);
    if (newer[at] == 0) {
      newer[at] = hash | older[find(older, event, hash)];
      used++;
    }
    return at;
  }

  /** Returns the place that has the hash, or else the empty one where it belongs. */
  private static int find(long[] table, long event, long hash) {
    int at = (int) (event >>> (Long.SIZE - SLOT_BITS));
    while (table[at] != 0 && (table[at] & ~BYTES) != hash) {
      at = (at + 1) & (SLOTS - 1);
    }
    return at;
  }

  private static long mix(long value) {
    long product = value * 0x9e3779b97f4a7c15L;
    return (product ^ product >>> 32) * 0x9e3779b97f4a7c15L;
  }
}
