package dev.logcensus.internal.capture;

import dev.logcensus.internal.statement.Level;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.Arrays;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;

/**
 * Lets one thread count one busy statement alone, for some events at a time. With one writer that
 * takes no atomic instruction, and no look at the arguments: the events between two leases go
 * through the shared {@link Counter}, and are the random sample that gives the bytes. A thread that
 * gets no lease counts there all the time.
 */
@SuppressWarnings({"ReferenceEquality", "ArrayRecordComponent"}) // as CounterTable and Capture say
record Leases(
    @Nullable Object[] keys,
    long[] cells,
    @Nullable Counter[] counters,
    byte[] idleTicks,
    ThreadIds threadIds) {
  /* A lease is four cells in each of two arrays, not an object: the cost of a log call is the depth of
   * its chain of loads, and this way there are two.
   *
   * The owner of a lease that is being taken away may be between its check and its store, and has no
   * fence by which to tell us. So only an idle lease is taken, and it is harvested for another minute
   * of the summarizer's own running time before its place is free. */
  private static final int IDLE_TICKS = 10;
  private static final int RETIRED_TICKS = 60;

  private static final VarHandle CELL = MethodHandles.arrayElementVarHandle(long[].class);
  private static final int LEASES = 1 << 13;
  private static final int STRIDE = 4;

  private static final int TEXT = 0;
  private static final int LOGGER = 1;
  private static final int LEVEL = 2;
  private static final int EXCEPTION = 3;

  private static final int THREAD = 0;
  private static final int EVENTS = 1;
  private static final int LIMIT = 2;
  private static final int HARVESTED = 3;

  private static final long RETIRED = -1;

  static final int NONE = -1;

  Leases() {
    this(
        new Object[LEASES * STRIDE],
        new long[LEASES * STRIDE],
        new Counter[LEASES],
        new byte[LEASES],
        new ThreadIds());
  }

  /**
   * Counts the event and returns the lease's place, if this thread has one left; else {@link
   * #NONE}.
   */
  int count(String logger, Level level, String text, @Nullable String exception) {
    long thread = Thread.currentThread().getId();
    int at = placeOf(thread, text);
    if (!isFor(at, thread, logger, level, text, exception)) {
      at = secondPlace(at);
      if (!isFor(at, thread, logger, level, text, exception)) {
        return NONE;
      }
    }
    long events = cells[at + EVENTS];
    if (events >= cells[at + LIMIT]) {
      return NONE;
    }
    CELL.setOpaque(cells, at + EVENTS, events + 1);
    return at;
  }

  @Nullable Counter counterAt(int place) {
    return counters[place / STRIDE];
  }

  /** Lets this thread count some more of the counter's events alone, if the counter allows any. */
  void renew(Counter counter) {
    int usual = counter.leaseEvents();
    if (usual == 0) {
      return;
    }
    long thread = Thread.currentThread().getId();
    int first = placeOf(thread, counter.text);
    int second = secondPlace(first);
    int at =
        isFor(second, thread, counter)
                || (cells[first + THREAD] != 0 && !isFor(first, thread, counter))
            ? second
            : first;
    if (isFor(at, thread, counter) ? threadIds.areUnique() : claim(at, thread, counter)) {
      if (counters[at / STRIDE] != counter) {
        counters[at / STRIDE] = counter;
        VarHandle.storeStoreFence();
      }
      // Of random length, so that the sample does not fall in with a pattern in the events.
      cells[at + LIMIT] =
          cells[at + EVENTS] + ThreadLocalRandom.current().nextInt(usual, 2 * usual + 1);
    }
  }

  void harvest(Counter.Harvest to) {
    for (int lease = 0; lease < LEASES; lease++) {
      Counter counter = counters[lease];
      if (counter != null) {
        int at = lease * STRIDE;
        long fresh = (long) CELL.getVolatile(cells, at + EVENTS) - cells[at + HARVESTED];
        if (fresh != 0) {
          // Under zero only if an owner slept through all its lease's retirement, as in a debugger.
          if (fresh > 0) {
            counter.addLeased(fresh, to);
          }
          cells[at + HARVESTED] += fresh;
          idleTicks[lease] = (byte) (cells[at + THREAD] == RETIRED ? IDLE_TICKS : 0);
        }
      }
    }
  }

  /** Once a tick, after a harvest. */
  void tidy() {
    for (int lease = 0; lease < LEASES; lease++) {
      if (counters[lease] == null) {
        continue;
      }
      int at = lease * STRIDE;
      // No lease outlasts its tick, so a statement that has slowed down is sampled at its new rate.
      CELL.setOpaque(cells, at + LIMIT, 0L);
      if (++idleTicks[lease] >= IDLE_TICKS) {
        boolean free = idleTicks[lease] >= IDLE_TICKS + RETIRED_TICKS;
        if (free) {
          Arrays.fill(keys, at, at + STRIDE, null);
          counters[lease] = null;
          idleTicks[lease] = 0;
        }
        CELL.setVolatile(cells, at + THREAD, free ? 0 : RETIRED);
      }
    }
  }

  private boolean claim(int at, long thread, Counter counter) {
    // By chance, so that a thread that logs a few times and ends, as a virtual one does, gets none.
    if (cells[at + THREAD] != 0
        || (ThreadLocalRandom.current().nextInt() & 63) != 0
        || !threadIds.areUnique()
        || !CELL.compareAndSet(cells, at + THREAD, 0L, thread)) {
      return false;
    }
    cells[at + LIMIT] = cells[at + EVENTS];
    counters[at / STRIDE] = counter;
    keys[at + TEXT] = counter.text;
    keys[at + LOGGER] = counter.logger;
    keys[at + LEVEL] = counter.level;
    keys[at + EXCEPTION] = counter.exception;
    VarHandle.storeStoreFence();
    return true;
  }

  private boolean isFor(int at, long thread, Counter counter) {
    return isFor(at, thread, counter.logger, counter.level, counter.text, counter.exception);
  }

  private boolean isFor(
      int at, long thread, String logger, Level level, String text, @Nullable String exception) {
    return keys[at + EXCEPTION] == exception
        && keys[at + TEXT] == text
        && keys[at + LOGGER] == logger
        && keys[at + LEVEL] == level
        && cells[at + THREAD] == thread;
  }

  /** For a text that two loggers share, or whose first place is taken. */
  private static int secondPlace(int at) {
    return at ^ (LEASES / 2 * STRIDE);
  }

  private static int placeOf(long thread, String text) {
    return ((System.identityHashCode(text) + (int) thread * 33) & (LEASES - 1)) * STRIDE;
  }
}
