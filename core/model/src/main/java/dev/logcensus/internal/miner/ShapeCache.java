package dev.logcensus.internal.miner;

import dev.logcensus.internal.statement.Statement;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The statement for each masked shape seen lately, by a 64-bit hash of the shape. */
final class ShapeCache {
  private static final int MAX_BYTES = 1_200_000;

  /** A statement, its strings' headers, its slots here and its place in the learner. */
  private static final int BYTES_PER_ENTRY = 340;

  private static final int FIRST_SLOTS = 64;

  private long[] keys = new long[FIRST_SLOTS];
  private @Nullable Statement[] statements = new Statement[FIRST_SLOTS];
  private int size;
  private int bytes;

  @Nullable Statement get(long key) {
    return statements[slotOf(key)];
  }

  boolean isFull() {
    return bytes > MAX_BYTES;
  }

  void add(long key, Statement statement) {
    if (++size * 2 > keys.length) {
      grow();
    }
    put(key, statement);
    String exception = statement.exception();
    int chars = statement.template().length() + statement.logger().length();
    bytes +=
        BYTES_PER_ENTRY + Character.BYTES * (chars + (exception == null ? 0 : exception.length()));
  }

  /** Replaces statements by id. */
  void replace(Map<Long, Statement> folded) {
    for (int slot = 0; slot < statements.length; slot++) {
      Statement statement = statements[slot];
      if (statement != null) {
        statements[slot] = folded.getOrDefault(statement.id(), statement);
      }
    }
  }

  void clear() {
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
