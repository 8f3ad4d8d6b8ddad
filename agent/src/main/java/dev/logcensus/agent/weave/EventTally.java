package dev.logcensus.agent.weave;

import java.util.concurrent.atomic.AtomicLongArray;
import java.util.concurrent.atomic.LongAdder;

/**
 * An exact count that costs most threads no atomic instruction. The first thread to reach a cell
 * owns it for good and is its only writer; a thread that finds its cell taken uses a LongAdder.
 */
public final class EventTally {
  private static final int CELLS = 128;

  /** Eight longs fill a cache line. */
  private static final int SPACING = 8;

  private final AtomicLongArray owners = new AtomicLongArray(CELLS);
  private final AtomicLongArray counts = new AtomicLongArray((CELLS + 1) * SPACING);
  private final LongAdder others = new LongAdder();

  EventTally() {}

  @SuppressWarnings("deprecation") // threadId() needs Java 19
  public void increment() {
    long thread = Thread.currentThread().getId();
    int cell = (int) thread & (CELLS - 1);
    long owner = owners.getPlain(cell);
    if (owner == thread || (owner == 0 && owners.compareAndSet(cell, 0, thread))) {
      int at = (cell + 1) * SPACING;
      counts.setOpaque(at, counts.getPlain(at) + 1);
    } else {
      others.increment();
    }
  }

  public long sum() {
    long sum = others.sum();
    for (int at = SPACING; at < counts.length(); at += SPACING) {
      sum += counts.get(at);
    }
    return sum;
  }
}
