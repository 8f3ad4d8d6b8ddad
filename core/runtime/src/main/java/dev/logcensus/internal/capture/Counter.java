package dev.logcensus.internal.capture;

import dev.logcensus.internal.statement.Cause;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.lang.ref.WeakReference;
import org.jspecify.annotations.Nullable;

/**
 * Counts events and bytes of one statement on the logging thread, without allocation. Any thread
 * may add and none waits; only the summarizer collects the counts, which is called a harvest.
 */
public final class Counter {
  /* A cell packs events and bytes, so that a log call is one atomic add:
   *
   *   bit 63: sealed | bits 28-62: bytes | bits 0-27: events
   *
   * The last harvest swaps in the seal. An add that lands after it sees the seal in the value it
   * gets back and reports failure, so an eviction loses no event and doubles none. A cell that is
   * half full refuses too, long before a field could run into its neighbour. */

  static final int FOOTPRINT = 112;

  static final int STRIPES =
      Math.min(64, Integer.highestOneBit(8 * Runtime.getRuntime().availableProcessors() - 1));

  private static final VarHandle CELL = cellHandle();
  private static final VarHandle STRIPE = MethodHandles.arrayElementVarHandle(long[].class);

  private static final int EVENT_BITS = 28;
  private static final long EVENT_MASK = (1L << EVENT_BITS) - 1;
  private static final long SEALED = Long.MIN_VALUE;
  private static final long REFUSING = SEALED | 1L << 62 | 1L << (EVENT_BITS - 1);
  private static final long MAX_EVENT_BYTES = 1 << 24;

  /** Sixteen longs apart, two stripes share no pair of cache lines. */
  private static final int STRIPE_SHIFT = 4;

  /** With this many collisions in a second, threads often wait for each other's cache line. */
  private static final int CONTENDED = 4;

  final LiveStatement statement;
  final Channel channel;
  final @Nullable Cause cause;

  @SuppressWarnings("unused") // used through CELL
  private long cell;

  /** Take over from that cell under contention, one for each of several threads. */
  private long @Nullable [] stripes;

  /** How often an add found that another had just gone before it. */
  int collisions;

  private boolean wasAsked;
  private @Nullable WeakReference<Counter> reference;

  // Only the summarizer touches these.
  boolean wasUsed = true;
  private long takenEvents;
  private long takenBytes;

  /** A counter that is not open counts nothing. It only says what a queued event belongs to. */
  Counter(LiveStatement statement, Channel channel, @Nullable Cause cause, boolean isOpen) {
    this.statement = statement;
    this.channel = channel;
    this.cause = cause;
    this.cell = isOpen ? 0 : SEALED;
  }

  public LiveStatement statement() {
    return statement;
  }

  public Channel channel() {
    return channel;
  }

  /** Null if the events have no exception, or it was not read. */
  public @Nullable Cause cause() {
    return cause;
  }

  /** Counts one event, or returns false and counts nothing. */
  boolean add(long bytes) {
    long[] striped = stripes;
    int at = striped == null ? 0 : stripeOfThisThread();
    long seen =
        striped == null ? (long) CELL.getOpaque(this) : (long) STRIPE.getOpaque(striped, at);
    if ((seen & REFUSING) != 0 || bytes >= MAX_EVENT_BYTES) {
      return false;
    }
    long added = bytes << EVENT_BITS | 1;
    if (striped != null) {
      return (long) STRIPE.getAndAdd(striped, at, added) >= 0;
    }
    long before = (long) CELL.getAndAdd(this, added);
    if (before != seen) {
      collisions++;
    }
    return before >= 0;
  }

  /** Whether no event of this counter has been put to a limit before. A race gives it twice. */
  boolean isFirstAsk() {
    if (wasAsked) {
      return false;
    }
    wasAsked = true;
    return true;
  }

  WeakReference<Counter> weakly() {
    WeakReference<Counter> made = reference;
    if (made == null) {
      made = new WeakReference<>(this);
      reference = made;
    }
    return made;
  }

  /**
   * Hands over what was counted since the last harvest, and returns how many adds that was. After a
   * sealing one nothing is counted.
   */
  long harvest(boolean seal, Harvest to) {
    if (needsHarvest((long) CELL.getVolatile(this), seal)) {
      take((long) CELL.getAndSet(this, seal ? SEALED : 0));
    }
    long[] striped = stripes;
    for (int at = 0; striped != null && at < striped.length; at += 1 << STRIPE_SHIFT) {
      if (needsHarvest((long) STRIPE.getVolatile(striped, at), seal)) {
        take((long) STRIPE.getAndSet(striped, at, seal ? SEALED : 0));
      }
    }
    long events = takenEvents;
    if (events > 0) {
      to.counted(this, events, takenBytes);
      wasUsed = true;
      takenEvents = 0;
      takenBytes = 0;
    }
    return events;
  }

  /** Gives each thread a cell of its own, if threads have collided since the last call. */
  void stripeIfContended(Room room) {
    int longs = (STRIPES + 1) << STRIPE_SHIFT;
    if (collisions >= CONTENDED && stripes == null && room.takeIfAmple(Long.BYTES * longs)) {
      stripes = new long[longs];
    }
    collisions = 0;
  }

  int footprint() {
    long[] striped = stripes;
    return FOOTPRINT + (striped == null ? 0 : Long.BYTES * striped.length);
  }

  private static boolean needsHarvest(long cell, boolean seal) {
    return seal ? cell >= 0 : cell > 0;
  }

  private void take(long taken) {
    takenEvents += taken & EVENT_MASK;
    takenBytes += taken >>> EVENT_BITS;
  }

  private static int stripeOfThisThread() {
    // The first cache line is left out: it holds the array's length, which every thread reads.
    return (((int) Thread.currentThread().getId() & (STRIPES - 1)) + 1) << STRIPE_SHIFT;
  }

  private static VarHandle cellHandle() {
    try {
      return MethodHandles.lookup().findVarHandle(Counter.class, "cell", long.class);
    } catch (ReflectiveOperationException e) {
      throw new LinkageError(e.toString(), e);
    }
  }

  /** Receives the counts of a harvest. A call that throws has taken nothing, and is repeated. */
  public interface Harvest {
    void counted(Counter counter, long events, long bytes);
  }
}
