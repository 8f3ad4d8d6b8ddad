package dev.logcensus.capture;

import dev.logcensus.statement.Level;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import org.jspecify.annotations.Nullable;

/**
 * One thread's own count of one busy statement, good for some events at a time. With one writer it
 * needs no atomic instruction, and it does not look at the arguments: the events between two leases
 * go through the shared {@link Counter}, and are the random sample that gives the bytes.
 */
@SuppressWarnings("ReferenceEquality") // as in CounterTable
final class Lease {
  private static final VarHandle EVENTS;

  static {
    try {
      EVENTS = MethodHandles.lookup().findVarHandle(Lease.class, "events", long.class);
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("Lease.events", e);
    }
  }

  private final String logger;
  private final Level level;
  private final String text;
  private final @Nullable String exception;
  private final long thread;

  // Written by the owner alone.
  private long events;
  private long limit;
  private Counter counter;

  // The summarizer's own.
  private long harvested;
  int idleTicks;

  /** Once the collector has packed the leases together, two threads still share no cache line. */
  @SuppressWarnings("UnusedVariable")
  private long pad0, pad1, pad2, pad3, pad4, pad5, pad6;

  Lease(Counter counter, long thread) {
    this.logger = counter.logger;
    this.level = counter.level;
    this.text = counter.text;
    this.exception = counter.exception;
    this.thread = thread;
    this.counter = counter;
  }

  boolean isFor(long thread, String logger, Level level, String text, @Nullable String exception) {
    return this.text == text
        && this.thread == thread
        && this.logger == logger
        && this.level == level
        && this.exception == exception;
  }

  /** Counts one event, or returns false if the lease has run out. For the owner only. */
  boolean count() {
    long before = events;
    if (before == limit) {
      return false;
    }
    EVENTS.setOpaque(this, before + 1);
    return true;
  }

  /** For the owner only. */
  void renew(Counter current, int more) {
    limit = events + more;
    if (counter != current) {
      counter = current;
    }
  }

  void harvest(Counter.Harvest to) {
    long now = (long) EVENTS.getVolatile(this);
    if (now != harvested) {
      long fresh = now - harvested;
      harvested = now;
      idleTicks = 0;
      counter.addLeased(fresh, to);
    }
  }
}
