package dev.logcensus.internal.live;

import dev.logcensus.internal.statement.Level;
import java.util.concurrent.atomic.AtomicLong;

/** The heap that the statements and their templates may take together. Any thread may take some. */
final class Room {
  private final long capacity;
  private final AtomicLong used = new AtomicLong();

  Room(long capacity) {
    this.capacity = capacity;
  }

  /**
   * WARN and ERROR may go a little beyond the capacity, so that lower levels cannot crowd them out.
   */
  boolean take(long bytes, Level level) {
    if (used.get() >= capacity + (level.isSevere() ? capacity / 16 : 0)) {
      return false;
    }
    used.addAndGet(bytes);
    return true;
  }

  /** Whether it is time to evict, so that the next second's new statements find room. */
  boolean isShort() {
    return used.get() > capacity - capacity / 8;
  }

  /** Replaces the sum of what was taken by a count of what is there. */
  void correct(long bytes) {
    used.set(bytes);
  }
}
