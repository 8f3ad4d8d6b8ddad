package dev.logcensus.internal.capture;

import dev.logcensus.internal.live.Counter;
import dev.logcensus.internal.statement.Level;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.Arrays;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.concurrent.atomic.LongAdder;
import org.jspecify.annotations.Nullable;

/**
 * Carries the context (MDC) values of events that only incremented a counter and were not queued.
 * Logging threads append the values to fixed-size pages. A full page is queued, and the summarizer
 * also reads the open ones. Any thread may add and none waits.
 */
final class ContextPages {
  static final int STRIPES =
      Math.min(32, Integer.highestOneBit(8 * Runtime.getRuntime().availableProcessors() - 1));

  private static final int VALUES_ON_A_PAGE = 128;
  private static final int BYTES_ON_A_PAGE = 10_000;

  /**
   * Context values may fill at most half the queue, which leaves room for events that are not
   * counted yet.
   */
  private static final int SEVERE_ROOM = Backlog.ROOM / 2;

  private static final int ROUTINE_ROOM = Backlog.ROOM / 3;

  private final AtomicReferenceArray<@Nullable Page> open;
  private final LongAdder shed = new LongAdder();
  private final Backlog queue;
  private long shedHarvested;

  /**
   * {@code stripes} is a power of two. Each has one page for WARN and above, and one for the rest.
   */
  ContextPages(Backlog queue, int stripes) {
    this.open = new AtomicReferenceArray<>(2 * stripes);
    this.queue = queue;
  }

  <E> void add(Counter counter, String[] keys, E event, EventDetails<E> details) {
    for (String key : keys) {
      String value = HostCalls.value(event, details, key);
      if (value != null && !add(counter, key, value, keys.length)) {
        shed.increment();
        return;
      }
    }
  }

  /** False if there is no room. An event has up to {@code keys} values. */
  boolean add(Counter counter, String key, String value, int keys) {
    Level level = counter.statement().logger.level;
    int place =
        (2 * (int) Thread.currentThread().getId() + (level.isSevere() ? 1 : 0))
            & (open.length() - 1);
    Page page = open.getAcquire(place);
    return (page != null && page.write(counter, key, value, keys))
        || turnPage(place, page, counter, key, value);
  }

  private boolean turnPage(
      int place, @Nullable Page last, Counter counter, String key, String value) {
    int room = counter.statement().logger.level.isSevere() ? SEVERE_ROOM : ROUTINE_ROOM;
    if (queue.isFull(room)) {
      return false;
    }
    // If another thread is using this page, the value is queued on a page of its own.
    boolean turns = last == null || last.close();
    if (turns && last != null) {
      // The page is queued before it is replaced, so that a drain finds it in one place or both.
      queue.offer(last, Integer.MAX_VALUE);
    }
    Page fresh = new Page(turns ? VALUES_ON_A_PAGE : 1);
    fresh.write(counter, key, value, 1);
    return (turns && open.compareAndSet(place, last, fresh)) || queue.offer(fresh, room);
  }

  /** Notes an event that was counted without its values. */
  void noteShed() {
    shed.increment();
  }

  /** Hands over the pages that are not full yet. To be followed by a drain of the queue. */
  void drain(Backlog.Sink to) {
    for (int place = 0; place < open.length(); place++) {
      Page page = open.get(place);
      if (page != null) {
        page.deliverSoFar(to);
      }
    }
  }

  void harvest(Backlog.Sink to) {
    long lost = shed.sum() - shedHarvested;
    if (lost > 0) {
      to.contextShed(lost);
      shedHarvested += lost;
    }
  }

  /**
   * A batch of values. Pages are allocated anew and not reused as a ring, because under G1 storing
   * a young value in an old array takes a memory fence.
   */
  static final class Page extends Backlog.Entry {
    private static final int COUNTER = 0;
    private static final int KEY = 1;
    private static final int VALUE = 2;
    private static final int STRIDE = 3;
    private static final VarHandle END = endHandle();

    private final @Nullable Object[] cells;

    /** Where the written cells end; complemented while a thread has taken the page. */
    private volatile int end;

    private int valueBytes;
    private int delivered;

    Page(int values) {
      cells = new Object[values * STRIDE];
    }

    /** False if the page is full or taken. */
    @SuppressWarnings("ReferenceEquality") // A repeated instance is charged only once.
    boolean write(Counter counter, String key, String value, int keys) {
      int at = (int) END.getOpaque(this);
      if (at < 0 || isFull(at)) {
        return false;
      }
      int ofLastEvent = at - keys * STRIDE + VALUE;
      int bytes = ofLastEvent >= 0 && cells[ofLastEvent] == value ? 0 : footprint(value);
      if (!take(at)) {
        return false;
      }
      cells[at + COUNTER] = counter;
      cells[at + KEY] = key;
      cells[at + VALUE] = value;
      valueBytes += bytes;
      END.setRelease(this, at + STRIDE);
      return true;
    }

    /** Closes a full page for good. Returns true for one thread only. */
    boolean close() {
      int at = end;
      return at >= 0 && isFull(at) && take(at);
    }

    @Override
    int footprint() {
      return 56 + 4 * cells.length + valueBytes;
    }

    @Override
    @SuppressWarnings("NullAway") // the cells between delivered and end are set
    boolean deliver(Backlog.Sink to) {
      int seen = end;
      int at = delivered;
      try {
        for (; at < (seen < 0 ? ~seen : seen); at += STRIDE) {
          to.valued(
              (Counter) cells[at + COUNTER], (String) cells[at + KEY], (String) cells[at + VALUE]);
        }
      } finally {
        delivered = at;
      }
      return true;
    }

    /** Delivers the values of a page that stays open, and clears its references to them. */
    void deliverSoFar(Backlog.Sink to) {
      deliver(to);
      Arrays.fill(cells, 0, delivered, null);
    }

    private boolean isFull(int at) {
      return at == cells.length || valueBytes >= BYTES_ON_A_PAGE;
    }

    private boolean take(int at) {
      return (int) END.compareAndExchangeAcquire(this, at, ~at) == at;
    }

    private static VarHandle endHandle() {
      try {
        return MethodHandles.lookup().findVarHandle(Page.class, "end", int.class);
      } catch (ReflectiveOperationException e) {
        throw new LinkageError(e.toString(), e);
      }
    }
  }
}
