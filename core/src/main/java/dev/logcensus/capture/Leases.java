package dev.logcensus.capture;

import dev.logcensus.statement.Level;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.ArrayDeque;
import java.util.Queue;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** A bounded table of leases. A thread that gets none counts in the shared counter. */
final class Leases {
  /* The owner of a lease that is being taken away may be between its check and its store, and has no
   * fence by which to tell us. So a lease leaves the table only after it was idle, and is harvested
   * for another minute of the summarizer's own running time. */
  private static final int IDLE_TICKS = 10;
  private static final int RETIRED_TICKS = 60;

  private static final VarHandle SLOT = MethodHandles.arrayElementVarHandle(Lease[].class);
  private static final int SLOTS = 1 << 14;

  /** At 120 bytes each, half a megabyte. */
  private static final int MAX_LEASES = 4096;

  private record Retired(Lease lease, long tick) {}

  private final @Nullable Lease[] slots = new Lease[SLOTS];
  private final AtomicInteger size = new AtomicInteger();
  private final Queue<Retired> retired = new ArrayDeque<>();
  private long ticks;

  /** Counts the event if this thread holds a lease for it. */
  boolean count(String logger, Level level, String text, @Nullable String exception) {
    long thread = Thread.currentThread().getId();
    @Nullable Lease[] table = slots;
    Lease lease = table[hash(thread, logger, text) & (table.length - 1)];
    return lease != null && lease.isFor(thread, logger, level, text, exception) && lease.count();
  }

  /** Lets this thread count some more of the counter's events alone, if the counter allows any. */
  void renew(Counter counter) {
    int usual = counter.leaseEvents();
    if (usual == 0) {
      return;
    }
    long thread = Thread.currentThread().getId();
    int at = hash(thread, counter.logger, counter.text) & (SLOTS - 1);
    Lease lease = slots[at];
    if (lease == null) {
      grant(at, counter, thread);
    } else if (lease.isFor(
        thread, counter.logger, counter.level, counter.text, counter.exception)) {
      // Of random length, so that the sample does not fall in with a pattern in the events.
      lease.renew(counter, ThreadLocalRandom.current().nextInt(usual, 2 * usual + 1));
    }
  }

  private void grant(int at, Counter counter, long thread) {
    // By chance, so that a thread that logs a few times and ends, as a virtual one does, gets none.
    if (size.get() < MAX_LEASES
        && (ThreadLocalRandom.current().nextInt() & 63) == 0
        && SLOT.compareAndSet(slots, at, null, new Lease(counter, thread))) {
      size.incrementAndGet();
    }
  }

  void harvest(Counter.Harvest to) {
    if (size.get() == 0) {
      return;
    }
    for (Lease lease : slots) {
      if (lease != null) {
        lease.harvest(to);
      }
    }
    retired.forEach(old -> old.lease.harvest(to));
  }

  /** Once a tick, after a harvest. */
  void tidy() {
    ticks++;
    while (!retired.isEmpty() && ticks - retired.element().tick > RETIRED_TICKS) {
      retired.remove();
      size.decrementAndGet();
    }
    if (size.get() == retired.size()) {
      return;
    }
    for (int at = 0; at < SLOTS; at++) {
      Lease lease = slots[at];
      if (lease != null && ++lease.idleTicks > IDLE_TICKS) {
        retired.add(new Retired(lease, ticks));
        SLOT.setVolatile(slots, at, null);
      }
    }
  }

  private static int hash(long thread, String logger, String text) {
    return System.identityHashCode(text) + logger.hashCode() + (int) thread * 33;
  }
}
