package dev.logcensus.internal.readers;

/**
 * Remembers what the appenders on this thread have just written, so that an event that several of
 * them write counts once, with the largest size. The state is an array of longs, so a thread keeps
 * neither an event nor our class loader alive.
 */
public final class ThreadWrites {
  private static final int LAST_EVENT = 0;
  private static final int FIRST_OUTPUT = 1;
  private static final int LARGEST = 2;

  /** Pairs of key and bytes. There are several, since a filter or layout may itself log. */
  private static final int HELD = 3;

  private static final int HELD_BITS = 2;
  private static final ThreadLocal<long[]> STATE =
      ThreadLocal.withInitial(() -> new long[HELD + (2 << HELD_BITS)]);

  private ThreadWrites() {}

  /** Keeps a write until this thread counts the event that has this {@link EventReader#key}. */
  public static void hold(long key, long bytes) {
    long[] state = STATE.get();
    int at = placeOf(key);
    state[at + 1] = state[at] == key ? Math.max(state[at + 1], bytes) : bytes;
    state[at] = key;
  }

  /** Returns the largest write that is held for the event, or 0, and forgets it. */
  public static long take(long key) {
    long[] state = STATE.get();
    int at = placeOf(key);
    if (state[at] != key) {
      return 0;
    }
    state[at] = 0;
    return state[at + 1];
  }

  /** Returns by how much a write exceeds this thread's earlier writes of the same event. */
  public static long beyondLargest(long fingerprint, Object output, long bytes) {
    long[] state = STATE.get();
    int outputHash = System.identityHashCode(output);
    // A framework that recycles its events can give two in a row the same fingerprint.
    if (state[LAST_EVENT] != fingerprint || state[FIRST_OUTPUT] == outputHash) {
      state[LAST_EVENT] = fingerprint;
      state[FIRST_OUTPUT] = outputHash;
      state[LARGEST] = 0;
    }
    long beyond = Math.max(0, bytes - state[LARGEST]);
    state[LARGEST] += beyond;
    return beyond;
  }

  private static int placeOf(long key) {
    return HELD + 2 * (int) ((key * 0x9e3779b97f4a7c15L) >>> (Long.SIZE - HELD_BITS));
  }
}
