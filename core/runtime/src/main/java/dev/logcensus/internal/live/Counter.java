package dev.logcensus.internal.live;

import dev.logcensus.internal.destination.Channel;
import dev.logcensus.internal.limit.CauseState;
import dev.logcensus.internal.statement.Cause;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.lang.ref.WeakReference;
import org.jspecify.annotations.Nullable;

/**
 * Counts events and bytes of one statement on the logging thread, without allocation. Any thread
 * may add and none waits; only the summarizer collects the counts, which is called a harvest.
 */
public final class Counter extends CauseState {
  /* A cell packs events and bytes, so that a log call is one atomic add:
   *
   *   bit 63: sealed | bits 28-62: bytes | bits 0-27: events
   *
   * The last harvest swaps in the seal. An add that lands after it sees the seal in the value it
   * gets back and reports failure, so an eviction loses no event and doubles none. A cell that is
   * half full refuses too, long before a field could run into its neighbour. */

  public static final int FOOTPRINT = 112;

  private static final VarHandle CELL = cellHandle();

  private static final int EVENT_BITS = 28;
  private static final long EVENT_MASK = (1L << EVENT_BITS) - 1;
  private static final long SEALED = Long.MIN_VALUE;
  private static final long REFUSING = SEALED | 1L << 62 | 1L << (EVENT_BITS - 1);
  private static final long MAX_EVENT_BYTES = 1 << 24;

  final LiveStatement statement;
  final Channel channel;
  final @Nullable Cause cause;

  @SuppressWarnings("unused") // used through CELL
  private long cell;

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
  public boolean add(long bytes) {
    return ((long) CELL.getOpaque(this) & REFUSING) == 0
        && bytes < MAX_EVENT_BYTES
        && (long) CELL.getAndAdd(this, bytes << EVENT_BITS | 1) >= 0;
  }

  public WeakReference<Counter> weakly() {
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
    long seen = (long) CELL.getVolatile(this);
    if (seal ? seen >= 0 : seen > 0) {
      long taken = (long) CELL.getAndSet(this, seal ? SEALED : 0);
      takenEvents += taken & EVENT_MASK;
      takenBytes += taken >>> EVENT_BITS;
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
