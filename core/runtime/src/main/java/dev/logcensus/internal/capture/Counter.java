package dev.logcensus.internal.capture;

import dev.logcensus.internal.statement.Level;
import dev.logcensus.internal.text.TextSize;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import org.jspecify.annotations.Nullable;

/**
 * Counts the events and bytes of one format string in place. Any thread may add and none waits;
 * only the summarizer harvests.
 */
public final class Counter {
  /* A cell packs events and bytes, so that a log call is one atomic add:
   *
   *   bit 63: sealed | bits 28-62: bytes | bits 0-27: events
   *
   * The last harvest swaps in the seal. An add that lands after it sees the seal in the value it
   * gets back and reports failure, so an eviction loses no event and doubles none. A cell that is
   * half full refuses too, long before a field could run into its neighbour. */
  private static final VarHandle CELL = MethodHandles.arrayElementVarHandle(long[].class);
  private static final int EVENT_BITS = 28;
  private static final long SEALED = Long.MIN_VALUE;
  private static final long REFUSING = SEALED | 1L << 62 | 1L << (EVENT_BITS - 1);
  private static final long MAX_EVENT_BYTES = 1 << 24;

  /** Sixteen longs apart, two stripes share no pair of cache lines. */
  private static final int STRIPE_SHIFT = 4;

  final int channel;
  final String logger;
  final Level level;
  final String text;
  final @Nullable String exception;
  private final int textBytes;
  private final QueuedEvent first;
  private final long[] cells;
  private final int stripeMask;

  // Only the summarizer touches these.
  int idleTicks;
  long tickEvents;
  private long takenEvents;
  private long takenBytes;

  Counter(QueuedEvent first, int stripes) {
    this.channel = first.channel();
    this.logger = first.logger();
    this.level = first.level();
    this.text = first.text();
    this.exception = first.exception();
    this.textBytes = (int) TextSize.utf8(text);
    this.first = first;
    this.stripeMask = stripes - 1;
    this.cells = new long[stripes == 1 ? 1 : (stripes + 1) << STRIPE_SHIFT];
  }

  /** The event for which this counter was made. A counter that replaces this one has the same. */
  public QueuedEvent firstEvent() {
    return first;
  }

  /** Counts one event of this {@link Size}, or returns false and counts nothing. */
  boolean add(long size) {
    int at = cellOf((int) Thread.currentThread().getId());
    long bytes = Size.bytes(size, textBytes);
    return ((long) CELL.getOpaque(cells, at) & REFUSING) == 0
        && bytes < MAX_EVENT_BYTES
        && (long) CELL.getAndAdd(cells, at, bytes << EVENT_BITS | 1) >= 0;
  }

  /** Hands over what was counted since the last harvest. After a sealing one nothing is counted. */
  void harvest(boolean seal, Harvest to) {
    for (int stripe = 0; stripe <= stripeMask; stripe++) {
      int at = cellOf(stripe);
      long seen = (long) CELL.getVolatile(cells, at);
      if (seal ? seen >= 0 : seen > 0) {
        long cell = (long) CELL.getAndSet(cells, at, seal ? SEALED : 0);
        takenEvents += cell & ((1L << EVENT_BITS) - 1);
        takenBytes += cell >>> EVENT_BITS;
      }
    }
    if (takenEvents > 0) {
      to.counted(this, takenEvents, takenBytes);
      tickEvents += takenEvents;
      takenEvents = 0;
      takenBytes = 0;
    }
  }

  /** An empty counter of the same text, with a cell for each of several threads. */
  Counter striped(int stripes) {
    return new Counter(first, stripes);
  }

  boolean isStriped() {
    return stripeMask != 0;
  }

  int footprint() {
    return 280 + 2 * text.length() + 8 * cells.length;
  }

  private int cellOf(int thread) {
    // The first cache line is left out: it holds the array's length, which every thread reads.
    return stripeMask == 0 ? 0 : ((thread & stripeMask) + 1) << STRIPE_SHIFT;
  }

  /** Receives the counts of a harvest. */
  public interface Harvest {
    void counted(Counter counter, long events, long bytes);
  }
}
