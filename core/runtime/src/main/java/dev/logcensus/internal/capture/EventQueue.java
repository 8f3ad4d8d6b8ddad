package dev.logcensus.internal.capture;

import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/**
 * The queue from the logging threads to the summarizer. Any thread may offer and none waits; one
 * thread at a time drains. It is bounded in bytes, is not ordered, and takes no memory while empty.
 */
final class EventQueue {
  /*
   * This is a linked stack that the summarizer takes whole. One compare-and-set both claims room
   * and publishes, so a logging thread that is descheduled, or overflows its stack, leaves no
   * half-written slot to wait for. Each entry carries the size of all beneath it, which is how the
   * bound is kept.
   */

  /**
   * While the queue holds less than this, a long text is copied with several thousand characters.
   */
  static final int ROOM_FOR_LONG_TEXTS = 600_000;

  /**
   * Beyond that, room for a burst of 10,000 messages of the greatest length, at 1,136 bytes each.
   */
  private static final int ROUTINE_ROOM = ROOM_FOR_LONG_TEXTS + 11_400_000;

  /**
   * Each of WARN and ERROR has this much more room, so that a flood at lower levels cannot crowd it
   * out.
   */
  private static final int RESERVE = 300_000;

  /** Waking a thread costs microseconds, so it is done once for some thousands of events. */
  private static final int WAKE_AT = 1 << 20;

  /** While a batch is being drained, its room is released in steps of this size. */
  private static final int RETURNED_AT = 1 << 18;

  private final AtomicReference<@Nullable QueueEntry> top = new AtomicReference<>();
  private final Runnable wake;
  private volatile int takenBytes;
  private @Nullable QueueEntry taken;

  EventQueue(Runnable wake) {
    this.wake = wake;
  }

  /** Returns the bytes that entries of {@code severity} (0, 1 for WARN, 2 for ERROR) may fill. */
  static int room(int severity) {
    return ROUTINE_ROOM + severity * RESERVE;
  }

  boolean isFull(int room) {
    QueueEntry last = top.get();
    return (last == null ? 0 : last.backlog) + takenBytes >= room;
  }

  boolean offer(QueueEntry entry, int room) {
    int footprint = entry.footprint();
    while (true) {
      QueueEntry last = top.get();
      int before = last == null ? 0 : last.backlog;
      if (before + takenBytes >= room) {
        return false;
      }
      entry.next = last;
      entry.backlog = before + footprint;
      if (top.compareAndSet(last, entry)) {
        if (before < WAKE_AT && before + footprint >= WAKE_AT) {
          wake.run();
        }
        return true;
      }
    }
  }

  /**
   * Hands over all that was offered before this call, and returns how many that was.
   *
   * @param first is run once it is settled which entries those are, and before any is handed over
   */
  int drain(Capture.Sink to, Runnable first) {
    // If an Error interrupted the last batch, its remainder is delivered before a new one is taken.
    int count = consumeTaken(to);
    taken = top.getAndSet(null);
    takenBytes = taken == null ? 0 : taken.backlog;
    first.run();
    return count + consumeTaken(to);
  }

  private int consumeTaken(Capture.Sink to) {
    // This uses locals, because logging threads read the cache line that holds the fields.
    QueueEntry rest = taken;
    taken = null;
    int count = 0;
    int announced = 0;
    try {
      while (rest != null) {
        QueueEntry entry = rest;
        if (count++ == 0 || announced - entry.backlog >= RETURNED_AT) {
          announced = entry.backlog;
          takenBytes = announced;
        }
        try {
          entry.deliver(to);
        } catch (RuntimeException wouldComeAgain) {
          // Unlike a lack of heap or stack, this would recur and block the queue, so the entry is
          // skipped.
          rest = entry.next;
          throw wouldComeAgain;
        }
        rest = entry.next;
        entry.next = null;
      }
    } finally {
      taken = rest;
      takenBytes = rest == null ? 0 : rest.backlog;
    }
    return count;
  }
}
