package dev.logcensus.internal.capture;

import dev.logcensus.internal.code.Finding;
import dev.logcensus.internal.statement.Level;
import dev.logcensus.internal.statement.Statement;
import dev.logcensus.internal.text.TextSize;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;

/**
 * Counts the events and bytes of one format string or known template on the logging thread, without
 * allocation. Any thread may add and none waits; only the summarizer collects the counts, which is
 * called a harvest.
 */
public final class Counter {
  /* A cell packs events and bytes, so that a log call is one atomic add:
   *
   *   bit 63: sealed | bits 28-62: bytes | bits 0-27: events
   *
   * The last harvest swaps in the seal. An add that lands after it sees the seal in the value it
   * gets back and reports failure, so an eviction loses no event and doubles none. A cell that is
   * half full refuses too, long before a field could run into its neighbour. */
  private static final VarHandle CELL = cellHandle();
  private static final VarHandle STRIPE = MethodHandles.arrayElementVarHandle(long[].class);
  private static final int EVENT_BITS = 28;
  private static final long EVENT_MASK = (1L << EVENT_BITS) - 1;
  private static final long SEALED = Long.MIN_VALUE;
  private static final long REFUSING = SEALED | 1L << 62 | 1L << (EVENT_BITS - 1);
  private static final long MAX_EVENT_BYTES = 1 << 24;

  private static final int STACKS_WHILE_EVENTS_DOUBLE = 12;
  private static final int TEXTS_WHILE_EVENTS_DOUBLE = 256;
  private static final int TEXTS_FOR_A_STACK = 16;
  private static final int TICKS_BETWEEN_STACKS = 8;

  /** Sixteen longs apart, two stripes share no pair of cache lines. */
  private static final int STRIPE_SHIFT = 4;

  final int channel;
  final String logger;
  final Level level;
  final String text;
  final @Nullable LoggedException exception;
  private final int textBytes;
  private final QueuedEvent first;

  /**
   * The cell lies beside the fields that a call compares, so that a call has only one cache miss.
   */
  @SuppressWarnings("unused") // used through CELL
  private long cell;

  /** Replaces that cell under contention with several cells, chosen by thread id. */
  private final long @Nullable [] stripes;

  /** How often an add found that another had just gone before it. */
  int collisions;

  /* Now and then an event goes to the summarizer as a sample: its stack shows the call site and
   * confirms the template, and its text shows the variants of a statement that has none. The gaps are
   * random, so as not to fall in with a pattern in the events, and grow with the events seen, until
   * there is one stack in about eight seconds. Races on these fields only move a sample. */
  private int nextSampleAt;
  private int gap = 1;
  private long eventsSampled;
  private int samples;

  // Only the summarizer touches these.
  int idleTicks;
  long tickEvents;
  private long takenEvents;
  private long takenBytes;

  Counter(QueuedEvent first, int stripeCount) {
    this.channel = first.channel();
    this.logger = first.logger();
    this.level = first.level();
    this.text = first.text();
    this.exception = first.exception();
    this.textBytes = (int) TextSize.utf8(text);
    this.first = first;
    this.stripes = stripeCount == 1 ? null : new long[(stripeCount + 1) << STRIPE_SHIFT];
  }

  /**
   * Returns the event for which this counter was made. A counter that replaces this one has the
   * same.
   */
  public QueuedEvent firstEvent() {
    return first;
  }

  /** Counts one event of this {@link Size}, or returns false and counts nothing. */
  boolean add(long size) {
    return add(size, Integer.MAX_VALUE);
  }

  /** Like {@link #add(long)}, but also returns false if the event should be a sample. */
  boolean addUnlessSampleIsDue(long size) {
    return add(size, nextSampleAt);
  }

  boolean isSampleDue() {
    return eventsInOwnCell() >= nextSampleAt;
  }

  /** Sets the next sample, and returns for how many events this one stands. */
  int takeSample() {
    int weight = gap;
    eventsSampled += weight;
    samples++;
    gap =
        (int)
            Math.min(
                1 << 20,
                1
                    + eventsSampled
                        / (hasVariants() ? TEXTS_WHILE_EVENTS_DOUBLE : STACKS_WHILE_EVENTS_DOUBLE));
    nextSampleAt = eventsInOwnCell() + ThreadLocalRandom.current().nextInt(2 * gap - 1);
    return weight;
  }

  /** Whether this counts the events of a statement that has no template. */
  boolean hasVariants() {
    Finding match = first.match;
    return channel == Capture.EVENTS && match != null && match.origin() == Statement.Origin.TEXT;
  }

  boolean sampleNeedsStack() {
    return !hasVariants() || samples % TEXTS_FOR_A_STACK == 1;
  }

  /** Starts the next tick. A statement that has slowed down is sampled at its new rate. */
  void endTick() {
    long longest =
        hasVariants()
            ? tickEvents
            : STACKS_WHILE_EVENTS_DOUBLE * TICKS_BETWEEN_STACKS * Math.max(1, tickEvents);
    eventsSampled = Math.min(eventsSampled, longest);
    tickEvents = 0;
    collisions = 0;
    if (eventsSampled == longest) {
      gap =
          (int)
              Math.min(
                  gap,
                  1
                      + longest
                          / (hasVariants()
                              ? TEXTS_WHILE_EVENTS_DOUBLE
                              : STACKS_WHILE_EVENTS_DOUBLE));
      nextSampleAt = Math.min(nextSampleAt, 2 * gap - 2);
    }
  }

  private boolean add(long size, int sampleAt) {
    long bytes = Size.bytes(size, textBytes);
    long[] striped = stripes;
    int at = striped == null ? 0 : stripeOfThisThread(striped);
    long seen =
        striped == null ? (long) CELL.getOpaque(this) : (long) STRIPE.getOpaque(striped, at);
    if ((seen & REFUSING) != 0 || (seen & EVENT_MASK) >= sampleAt || bytes >= MAX_EVENT_BYTES) {
      return false;
    }
    long added = bytes << EVENT_BITS | 1;
    long before =
        striped == null
            ? (long) CELL.getAndAdd(this, added)
            : (long) STRIPE.getAndAdd(striped, at, added);
    if (before != seen && striped == null) {
      collisions++;
    }
    return before >= 0;
  }

  private int eventsInOwnCell() {
    long[] striped = stripes;
    long seen =
        striped == null
            ? (long) CELL.getOpaque(this)
            : (long) STRIPE.getOpaque(striped, stripeOfThisThread(striped));
    return (int) (seen & EVENT_MASK);
  }

  /** Hands over what was counted since the last harvest. After a sealing one nothing is counted. */
  void harvest(boolean seal, Harvest to) {
    long[] striped = stripes;
    if (striped == null && needsHarvest((long) CELL.getVolatile(this), seal)) {
      take((long) CELL.getAndSet(this, seal ? SEALED : 0));
    }
    for (int at = 1 << STRIPE_SHIFT;
        striped != null && at < striped.length;
        at += 1 << STRIPE_SHIFT) {
      if (needsHarvest((long) STRIPE.getVolatile(striped, at), seal)) {
        take((long) STRIPE.getAndSet(striped, at, seal ? SEALED : 0));
      }
    }
    if (takenEvents > 0) {
      to.counted(this, takenEvents, takenBytes);
      tickEvents += takenEvents;
      nextSampleAt = (int) Math.max(0, nextSampleAt - takenEvents);
      takenEvents = 0;
      takenBytes = 0;
    }
  }

  /** Returns an empty counter of the same text, with a cell for each of several threads. */
  Counter striped(int stripeCount) {
    Counter wide = new Counter(first, stripeCount);
    wide.nextSampleAt = nextSampleAt;
    wide.gap = gap;
    wide.eventsSampled = eventsSampled;
    return wide;
  }

  boolean isStriped() {
    return stripes != null;
  }

  int footprint() {
    return 310 + 2 * text.length() + (stripes == null ? 0 : 8 * stripes.length);
  }

  private static boolean needsHarvest(long cell, boolean seal) {
    return seal ? cell >= 0 : cell > 0;
  }

  private void take(long taken) {
    takenEvents += taken & EVENT_MASK;
    takenBytes += taken >>> EVENT_BITS;
  }

  private static int stripeOfThisThread(long[] stripes) {
    // The first cache line is left out: it holds the array's length, which every thread reads.
    int mask = (stripes.length >> STRIPE_SHIFT) - 2;
    return (((int) Thread.currentThread().getId() & mask) + 1) << STRIPE_SHIFT;
  }

  private static VarHandle cellHandle() {
    try {
      return MethodHandles.lookup().findVarHandle(Counter.class, "cell", long.class);
    } catch (ReflectiveOperationException e) {
      throw new LinkageError(e.toString(), e);
    }
  }

  /** Receives the counts of a harvest. */
  public interface Harvest {
    void counted(Counter counter, long events, long bytes);
  }
}
