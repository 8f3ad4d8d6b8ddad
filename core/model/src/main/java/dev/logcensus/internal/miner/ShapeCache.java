package dev.logcensus.internal.miner;

import dev.logcensus.internal.statement.Statement;
import org.jspecify.annotations.Nullable;

/**
 * Caches the statement of each recently masked template, by a 64-bit hash. Without it every message
 * would build and hash a new statement, which makes a JSON record a third more expensive to count.
 */
final class ShapeCache {
  private static final int MAX_BYTES = 1_200_000;

  /** A statement, its strings' headers and its slots here. */
  private static final int BYTES_PER_ENTRY = 240;

  private static final int FIRST_SLOTS = 64;

  private long[] keys = new long[FIRST_SLOTS];
  private @Nullable Statement[] statements = new Statement[FIRST_SLOTS];
  private int size;
  private int bytes;

  @Nullable Statement get(long key) {
    return statements[slotOf(key)];
  }

  /** Adds an entry, and first clears the cache if it is full. */
  void add(long key, Statement statement) {
    if (bytes > MAX_BYTES) {
      clear();
    }
    if (++size * 2 > keys.length) {
      grow();
    }
    put(key, statement);
    bytes += footprint(statement);
  }

  static int footprint(Statement statement) {
    String exception = statement.exception();
    int chars = statement.template().length() + statement.logger().length();
    return BYTES_PER_ENTRY
        + Character.BYTES * (chars + (exception == null ? 0 : exception.length()));
  }

  private void clear() {
    keys = new long[FIRST_SLOTS];
    statements = new Statement[FIRST_SLOTS];
    size = 0;
    bytes = 0;
  }

  private void grow() {
    long[] oldKeys = keys;
    @Nullable Statement[] oldStatements = statements;
    keys = new long[2 * oldKeys.length];
    statements = new Statement[keys.length];
    for (int slot = 0; slot < oldKeys.length; slot++) {
      Statement statement = oldStatements[slot];
      if (statement != null) {
        put(oldKeys[slot], statement);
      }
    }
  }

  private void put(long key, Statement statement) {
    int slot = slotOf(key);
    keys[slot] = key;
    statements[slot] = statement;
  }

  private int slotOf(long key) {
    int slot = (int) key & (keys.length - 1);
    while (keys[slot] != key && statements[slot] != null) {
      slot = (slot + 1) & (keys.length - 1);
    }
    return slot;
  }
}
