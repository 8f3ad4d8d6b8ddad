package dev.logcensus.internal.capture;

import dev.logcensus.internal.statement.Level;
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

  /* Bytes are the characters of the String arguments, which cost nothing to read, plus `rest`: what
   * the last event that was measured in full had beyond those. Holding the last sample is unbiased
   * and follows a change at once. The share measured halves after each 2,048 samples, down to 1 in
   * 256, and each tick sets it back to some 32 to 64 samples a tick, or more while the
   * statement is young: its total so far always rests on some thousands. */
  private static final int STAGE_SHIFT = 11;
  private static final int LAST_STAGE = 8;

  /** Between leases comes one event in about 3,000, or more if that would be too few samples. */
  private static final int LONGEST_LEASE = 2047;

  final String logger;
  final Level level;
  final String text;
  final @Nullable String exception;
  private final QueuedEvent first;
  private final long[] cells;
  private final int stripeMask;

  // Races on these only move a sample.
  private long rest;
  private int samples;
  private int skipMask;
  private long smallest = Long.MAX_VALUE;
  private long largest;
  private int leaseEvents;

  // The summarizer's own.
  int idleTicks;
  long tickEvents;
  private long tickLeased;
  private long lifeEvents;
  private double meanBytes;
  private long takenEvents;
  private long takenBytes;
  private @Nullable Object attachment;

  Counter(QueuedEvent first, int stripes) {
    this.logger = first.logger();
    this.level = first.level();
    this.text = first.text();
    this.exception = first.exception();
    this.first = first;
    this.stripeMask = stripes - 1;
    this.cells = new long[stripes == 1 ? 1 : (stripes + 1) << STRIPE_SHIFT];
  }

  /** What is counted here. */
  public QueuedEvent sighting() {
    return first;
  }

  /** Whatever the summarizer wants to remember about this counter. */
  public @Nullable Object attachment() {
    return attachment;
  }

  public void attach(Object value) {
    attachment = value;
  }

  /** Counts one event, or returns false and counts nothing. */
  <E> boolean add(long quickBytes, E event, EventDetails<E> details, boolean hasTrace) {
    int at = cellOf((int) Thread.currentThread().getId());
    long seen = (long) CELL.getOpaque(cells, at);
    if (((int) ((seen * 0x9e3779b97f4a7c15L) >>> 48) & skipMask) == 0) {
      sample(HostCalls.bytes(event, details, hasTrace), quickBytes);
    }
    long bytes = Math.max(0, quickBytes + rest);
    if (bytes < smallest || bytes > largest) {
      noteExtreme(bytes);
    }
    return (seen & REFUSING) == 0
        && bytes < MAX_EVENT_BYTES
        && (long) CELL.getAndAdd(cells, at, bytes << EVENT_BITS | 1) >= 0;
  }

  private void sample(long measured, long quickBytes) {
    if (measured != HostCalls.UNKNOWN) {
      rest = measured - quickBytes;
    }
    if (samples < LAST_STAGE << STAGE_SHIFT) {
      setSamples(samples + 1);
    }
  }

  private void noteExtreme(long bytes) {
    smallest = Math.min(smallest, bytes);
    largest = Math.max(largest, bytes);
    if (isUneven()) {
      leaseEvents = 0;
    }
  }

  /** A small sample would misjudge sizes that are far apart, so such a statement gets no leases. */
  private boolean isUneven() {
    return largest - 1024 > 4 * (double) smallest;
  }

  /** Sizes so close together that a few samples tell their mean. */
  private boolean isSteady() {
    return lifeEvents >= 1 << STAGE_SHIFT && largest - smallest <= smallest / 2;
  }

  /** How many events a thread may count alone before it comes here again. */
  int leaseEvents() {
    return leaseEvents;
  }

  /** Hands over events that were counted under a lease, at the size of those counted here. */
  void addLeased(long events, Harvest to) {
    to.counted(this, events, Math.round(events * meanBytes));
    tickEvents += events;
    tickLeased += events;
  }

  /** Sets sampling and leases by how busy the tick was, and starts the next. */
  void endTick() {
    lifeEvents += tickEvents;
    long longestGap = lifeEvents >> STAGE_SHIFT;
    long lease = isSteady() ? tickEvents >> 3 : Math.min(longestGap, tickEvents >> 6);
    leaseEvents = isUneven() ? 0 : (int) Math.min(LONGEST_LEASE, lease);
    long gap =
        Math.min(
            (tickEvents - tickLeased) >> 6,
            isSteady() ? Long.MAX_VALUE : longestGap / (leaseEvents + 1));
    int stage = Long.SIZE - Long.numberOfLeadingZeros(gap);
    tickEvents = 0;
    tickLeased = 0;
    setSamples(Math.min(stage, LAST_STAGE) << STAGE_SHIFT);
  }

  private void setSamples(int count) {
    samples = count;
    skipMask = (1 << (count >> STAGE_SHIFT)) - 1;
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
      meanBytes = (double) takenBytes / takenEvents;
      to.counted(this, takenEvents, takenBytes);
      tickEvents += takenEvents;
      takenEvents = 0;
      takenBytes = 0;
    }
  }

  /** An empty counter of the same text for many threads. */
  Counter striped(int stripes) {
    Counter wide = new Counter(first, stripes);
    wide.rest = rest;
    wide.setSamples(samples);
    wide.smallest = smallest;
    wide.largest = largest;
    wide.leaseEvents = leaseEvents;
    wide.meanBytes = meanBytes;
    wide.lifeEvents = lifeEvents;
    wide.attachment = attachment;
    return wide;
  }

  boolean isStriped() {
    return stripeMask != 0;
  }

  int footprint() {
    return 280 + 2 * text.length() + 8 * cells.length;
  }

  private int cellOf(int thread) {
    // The first line is left out: it holds the array's length, which every thread reads.
    return stripeMask == 0 ? 0 : ((thread & stripeMask) + 1) << STRIPE_SHIFT;
  }

  /** Receives the counts of a harvest. */
  public interface Harvest {
    void counted(Counter counter, long events, long bytes);
  }
}
