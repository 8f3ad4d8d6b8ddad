package dev.logcensus.internal.capture;

import dev.logcensus.internal.statement.Level;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A bounded hash table of per-statement counters, which lets a repeated log call be counted without
 * allocation. It is probed by the identity of the logger name and the text. Any thread may find and
 * insert and none waits; only the summarizer collects the counts (a "harvest") and evicts.
 */
@SuppressWarnings("ReferenceEquality") // Identity costs only one comparison.
final class CounterTable {
  /* An eviction can cut a run of probes short, after which the counter behind it is inserted anew.
   * Both are harvested, and the hidden one goes idle and is evicted in its turn. */
  private static final VarHandle SLOT = MethodHandles.arrayElementVarHandle(Counter[].class);
  private static final int PROBES = 8;
  private static final int IDLE_TICKS = 60;

  /** With this many collisions in a tick, threads often wait for each other's cache line. */
  private static final int CONTENDED = 4;

  static final int STRIPES =
      Math.min(64, Integer.highestOneBit(8 * Runtime.getRuntime().availableProcessors() - 1));

  private final @Nullable Counter[] slots;
  private final int budget;
  private final AtomicInteger used = new AtomicInteger();

  /** A counter that was removed from the table but whose last counts are not yet harvested. */
  private @Nullable Counter leaving;

  /** {@code slots} is a power of two; {@code budget} bounds the heap of all counters. */
  CounterTable(int slots, int budget) {
    this.slots = new Counter[slots];
    this.budget = budget;
  }

  static int hash(
      int channel, String logger, Level level, String text, @Nullable LoggedException exception) {
    int mixed =
        (System.identityHashCode(text)
                + logger.hashCode()
                + level.ordinal()
                + 8 * channel
                + LoggedException.hashOf(exception))
            * 0x9e3779b9;
    return mixed ^ mixed >>> 16;
  }

  @Nullable Counter find(
      int channel, String logger, Level level, String text, @Nullable LoggedException exception) {
    @Nullable Counter[] table = slots;
    int hash = hash(channel, logger, level, text, exception);
    int at = hash;
    do {
      // A plain read is safe, because the fields that are compared are final.
      Counter counter = table[at & (table.length - 1)];
      if (counter == null
          || (counter.text == text
              && counter.logger == logger
              && counter.level == level
              && counter.channel == channel
              && LoggedException.areSame(counter.exception, exception))) {
        return counter;
      }
    } while (++at != hash + PROBES);
    return null;
  }

  boolean isFull() {
    return used.get() >= budget;
  }

  /** Returns a new counter for {@code first}, or null if there is no room for one. */
  @Nullable Counter insert(QueuedEvent first) {
    int hash =
        hash(first.channel(), first.logger(), first.level(), first.text(), first.exception());
    for (int probe = 0; probe < PROBES && !isFull(); probe++) {
      int at = (hash + probe) & (slots.length - 1);
      if (SLOT.getAcquire(slots, at) == null) {
        Counter counter = new Counter(first, 1);
        // The bytes are charged first, because a harvest skips a table that uses none.
        used.addAndGet(counter.footprint());
        if (SLOT.compareAndSet(slots, at, null, counter)) {
          return counter;
        }
        used.addAndGet(-counter.footprint());
      }
    }
    return null;
  }

  /** Hands over all that was counted since the last harvest. */
  void harvest(Counter.Harvest to) {
    finishLeaving(to);
    if (used.get() == 0) {
      return;
    }
    for (Counter counter : slots) {
      if (counter != null) {
        counter.harvest(false, to);
      }
    }
  }

  /**
   * Runs once a tick. It stripes the contended counters, and evicts the idle ones or, if memory is
   * short, the least used.
   */
  void tidy(Counter.Harvest to, Consumer<Counter> survivors) {
    if (used.get() == 0) {
      return;
    }
    long cold = used.get() > budget - budget / 8 ? meanTickEvents() / 4 : -1;
    for (int at = 0; at < slots.length; at++) {
      Counter counter = slots[at];
      if (counter == null) {
        continue;
      }
      long events = counter.tickEvents;

      counter.idleTicks = events == 0 ? counter.idleTicks + 1 : 0;
      if (counter.idleTicks >= IDLE_TICKS || events <= cold) {
        replace(at, counter, null, to);
        continue;
      }
      boolean isContended = counter.collisions >= CONTENDED;
      survivors.accept(counter);
      counter.endTick();
      if (isContended && !counter.isStriped() && used.get() < budget - budget / 4) {
        replace(at, counter, counter.striped(STRIPES), to);
      }
    }
  }

  private void replace(int at, Counter old, @Nullable Counter next, Counter.Harvest to) {
    used.addAndGet(next == null ? 0 : next.footprint());
    SLOT.setVolatile(slots, at, next);
    leaving = old;
    used.addAndGet(-old.footprint());
    finishLeaving(to);
  }

  private void finishLeaving(Counter.Harvest to) {
    if (leaving != null) {
      leaving.harvest(true, to);
      leaving = null;
    }
  }

  private long meanTickEvents() {
    long events = 0;
    int counters = 1;
    for (Counter counter : slots) {
      if (counter != null) {
        events += counter.tickEvents;
        counters++;
      }
    }
    return events / counters;
  }
}
