package dev.logcensus.internal.miner;

/** Counts well-mixed hashes without boxing them. */
final class HashCounter {
  private final long[] keys;
  private final int[] counts;

  /** Holds up to {@code capacity} different keys. */
  HashCounter(int capacity) {
    keys = new long[Integer.highestOneBit(capacity + 1) * 4];
    counts = new int[keys.length];
  }

  /** Returns, for each key, how often it occurs among them. */
  static int[] occurrences(long[] keys) {
    HashCounter counter = new HashCounter(keys.length);
    for (long key : keys) {
      counter.add(key);
    }
    int[] occurrences = new int[keys.length];
    for (int i = 0; i < keys.length; i++) {
      occurrences[i] = counter.count(keys[i]);
    }
    return occurrences;
  }

  void add(long key) {
    int slot = slotOf(key);
    keys[slot] = key;
    counts[slot]++;
  }

  int count(long key) {
    return counts[slotOf(key)];
  }

  private int slotOf(long key) {
    int slot = (int) key & (keys.length - 1);
    while (counts[slot] != 0 && keys[slot] != key) {
      slot = (slot + 1) & (keys.length - 1);
    }
    return slot;
  }
}
