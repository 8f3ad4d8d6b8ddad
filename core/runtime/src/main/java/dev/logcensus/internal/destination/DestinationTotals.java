package dev.logcensus.internal.destination;

import dev.logcensus.internal.summary.Suppressed;
import java.util.function.ObjLongConsumer;
import java.util.function.ToDoubleFunction;
import org.jspecify.annotations.Nullable;

/**
 * Keeps one statement's totals for each destination, and gives its row the largest of them. So an
 * event counts once however many destinations write it, on whichever threads and however late. Not
 * thread-safe.
 *
 * <p>Rows only grow, a period at a time. So what is kept is how far each destination is ahead of
 * the row, and a period adds to the row what moves the lead. An asynchronous appender that lags
 * adds nothing when it catches up with another destination.
 */
@SuppressWarnings("ReferenceEquality") // There is one instance of each destination.
public final class DestinationTotals {
  // The same rule holds for each of these figures.
  private static final int WRITES = 0;
  private static final int BYTES = 1;
  private static final int TRACE_BYTES = 2;
  private static final int FIGURES = 3;

  // Where each group of figures begins in the cells of an entry.
  private static final int AHEAD = 0;
  private static final int IN_PERIOD = FIGURES;

  /** A destination is new for so many periods with events, since a change may fall between two. */
  private static final int NEW_PERIODS = 2;

  /** After so many periods with events in which the row has not grown, any destination may lead. */
  private static final int MOST_STILL_PERIODS = 30;

  /** The size of an event is the mean of about this many of the latest that were written. */
  private static final float WRITES_IN_THE_MEAN = 200;

  /**
   * What a period adds to the statement's row.
   *
   * @param events includes the suppressed ones
   * @param leader the destination that the bytes are from, if there are any
   */
  public record Growth(
      long events,
      long writes,
      long bytes,
      long traceBytes,
      Suppressed suppressed,
      @Nullable Destination leader,
      boolean startsAnew) {}

  private static final class Entry {
    final Destination destination;
    final @Nullable Entry next;
    final long[] cells = new long[2 * FIGURES];
    float meanWrites;
    float meanBytes;
    float meanTraces;
    float meanTraceBytes;
    int periods;
    boolean mayTakeOver;

    Entry(Destination destination, @Nullable Entry next) {
      this.destination = destination;
      this.next = next;
    }

    double bytesOfOne() {
      return meanBytes / Math.max(1, meanWrites);
    }

    double bytesOfTrace() {
      return meanTraceBytes / Math.max(1, meanTraces);
    }
  }

  /** What the row has had, which is how far behind it a new destination begins. */
  private final long[] row = new long[FIGURES];

  private @Nullable Entry first;
  private @Nullable Entry lastLeader;
  private long events;
  private long suppressed;
  private long omitted;
  private long noteBytes;
  private int stillPeriods;
  private boolean hasHadEvents;
  private boolean isInPeriod;

  /** Whether anything was added since the last {@link #endPeriod}. */
  public boolean isInPeriod() {
    return isInPeriod;
  }

  /** Adds what a counter has counted. If this throws, it has added nothing. */
  public void add(Channel channel, long count, long bytes) {
    Destination destination = channel.destination();
    Channel.Kind kind = channel.kind();
    boolean hasEvents = channel.hasEvents();
    if (destination != null) {
      Entry entry = entryOf(destination);
      if (kind == Channel.Kind.TRACES) {
        float kept = Math.min(1, WRITES_IN_THE_MEAN / Math.max(1, entry.meanTraces));
        entry.meanTraces = kept * entry.meanTraces + (float) count;
        entry.meanTraceBytes = kept * entry.meanTraceBytes + (float) bytes;
        entry.cells[IN_PERIOD + TRACE_BYTES] += bytes;
      } else {
        float kept = Math.min(1, WRITES_IN_THE_MEAN / Math.max(1, entry.meanWrites));
        entry.meanWrites = kept * entry.meanWrites + (float) count;
        entry.meanBytes = kept * entry.meanBytes + (float) bytes;
        entry.cells[IN_PERIOD + WRITES] += count;
        entry.cells[IN_PERIOD + BYTES] += bytes;
      }
    }
    events += kind == Channel.Kind.EVENTS ? count : 0;
    suppressed += kind == Channel.Kind.SUPPRESSED ? count : 0;
    omitted += kind == Channel.Kind.OMITTED ? count : 0;
    noteBytes += kind == Channel.Kind.OMITTED ? bytes : 0;
    hasHadEvents |= hasEvents;
    isInPeriod = true;
  }

  /**
   * Works out what the period adds to the row. It can be repeated. A statement whose events the
   * census does not count, as because of its own filter, gets nothing.
   *
   * @param chosen the only destination that counts, if not the largest
   * @param unstoppable the destination that gets suppressed events too, if there is one
   */
  public Growth growth(@Nullable Destination chosen, @Nullable Destination unstoppable) {
    for (Entry entry = first; entry != null; entry = entry.next) {
      // One that has fewer writes than the row may be working off a backlog that the row has had.
      boolean lags = entry.cells[AHEAD + WRITES] < 0 && entry.periods >= NEW_PERIODS;
      entry.mayTakeOver =
          entry.cells[IN_PERIOD + WRITES] > 0 && (!lags || stillPeriods >= MOST_STILL_PERIODS);
    }
    // If there are events and the lead stands still, the leading destination no longer writes
    // them, as after a change of configuration. Another one must not have to catch up with it.
    boolean startsAnew =
        events > 0
            && leaderIn(BYTES, chosen, false) == null
            && leaderIn(BYTES, chosen, true) != null;
    long[] grown = new long[FIGURES];
    for (int figure = 0; figure < FIGURES && hasHadEvents; figure++) {
      Entry leader = leaderIn(figure, chosen, startsAnew);
      grown[figure] = leader == null ? 0 : lead(leader, figure, startsAnew);
    }
    Entry leader = grown[BYTES] == 0 ? null : leaderIn(BYTES, chosen, startsAnew);
    Entry billed = leader == null ? lastLeader : leader;
    Destination unsaved = chosen == null || chosen == unstoppable ? unstoppable : null;
    double saved =
        savedByOne(Entry::bytesOfOne, billed, unsaved) * (double) suppressed
            + Math.max(
                0,
                savedByOne(Entry::bytesOfTrace, billed, unsaved) * (double) omitted
                    - (double) noteBytes);
    return new Growth(
        events + suppressed,
        grown[WRITES],
        grown[BYTES],
        grown[TRACE_BYTES],
        new Suppressed(suppressed, omitted, Math.round(saved)),
        leader == null ? null : leader.destination,
        startsAnew);
  }

  /** Shows the bytes that each destination had in the period. */
  public void forEachInPeriod(ObjLongConsumer<Destination> action) {
    for (Entry entry = first; entry != null; entry = entry.next) {
      if (entry.cells[IN_PERIOD + BYTES] > 0) {
        action.accept(entry.destination, entry.cells[IN_PERIOD + BYTES]);
      }
    }
  }

  /** Says that the row has had its growth. It calls no method, so no Error can interrupt it. */
  public void endPeriod(Growth growth) {
    for (int figure = 0; figure < FIGURES; figure++) {
      long grown =
          figure == WRITES ? growth.writes : figure == BYTES ? growth.bytes : growth.traceBytes;
      row[figure] = (growth.startsAnew ? 0 : row[figure]) + grown;
      for (Entry entry = first; entry != null; entry = entry.next) {
        long before = growth.startsAnew && entry.mayTakeOver ? 0 : entry.cells[AHEAD + figure];
        long ahead = before + entry.cells[IN_PERIOD + figure] - grown;
        // One that bytesFrom has passed over must not add its past when the rules change.
        entry.cells[AHEAD + figure] = ahead > 0 && hasHadEvents ? 0 : ahead;
        entry.cells[IN_PERIOD + figure] = 0;
        lastLeader = entry.destination == growth.leader ? entry : lastLeader;
      }
    }
    for (Entry entry = first; entry != null; entry = entry.next) {
      entry.periods += entry.periods < NEW_PERIODS && events > 0 ? 1 : 0;
    }
    stillPeriods = growth.bytes > 0 ? 0 : stillPeriods + (events > 0 ? 1 : 0);
    events = 0;
    suppressed = 0;
    omitted = 0;
    noteBytes = 0;
    isInPeriod = false;
  }

  public int footprint() {
    int bytes = 104;
    for (Entry entry = first; entry != null; entry = entry.next) {
      bytes += 104;
    }
    return bytes;
  }

  /** Returns the entry that would move the row furthest, or null if none would move it. */
  private @Nullable Entry leaderIn(int figure, @Nullable Destination chosen, boolean startsAnew) {
    Entry leader = null;
    long furthest = 0;
    for (Entry entry = first; entry != null; entry = entry.next) {
      long lead = lead(entry, figure, startsAnew);
      if (lead > furthest && (chosen == null || entry.destination == chosen)) {
        leader = entry;
        furthest = lead;
      }
    }
    return leader;
  }

  private static long lead(Entry entry, int figure, boolean startsAnew) {
    return (startsAnew && entry.mayTakeOver ? 0 : entry.cells[AHEAD + figure])
        + entry.cells[IN_PERIOD + figure];
  }

  /** Returns by how much the row gets smaller if one event, or its trace, is not written. */
  private double savedByOne(
      ToDoubleFunction<Entry> size, @Nullable Entry leader, @Nullable Destination unstoppable) {
    double saved = leader == null ? 0 : size.applyAsDouble(leader);
    for (Entry entry = first; entry != null; entry = entry.next) {
      saved -= entry.destination == unstoppable ? size.applyAsDouble(entry) : 0;
    }
    return Math.max(0, saved);
  }

  private Entry entryOf(Destination destination) {
    for (Entry entry = first; entry != null; entry = entry.next) {
      if (entry.destination == destination) {
        return entry;
      }
    }
    Entry made = new Entry(destination, first);
    for (int figure = 0; figure < FIGURES; figure++) {
      made.cells[AHEAD + figure] = -row[figure];
    }
    first = made;
    return made;
  }
}
