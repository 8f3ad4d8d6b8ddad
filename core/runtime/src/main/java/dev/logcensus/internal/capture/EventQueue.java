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

  // The two lists that are being handed over, and what the sink has left for later.
  private @Nullable QueueEntry taken;
  private @Nullable QueueEntry following;
  private @Nullable QueueEntry waiting;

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
   * Hands over all that was offered before this call. What the sink does not take yet stays, keeps
   * its room, and comes again the next time.
   *
   * @param first is run once it is settled which entries those are, and before any is handed over
   */
  void drain(Backlog.Sink to, Runnable first) {
    // If an Error interrupted the last batch, its remainder is delivered before a new one is taken.
    if (taken != null || following != null) {
      first.run();
      consumeTaken(to);
    }
    QueueEntry earlier = waiting;
    QueueEntry batch = top.getAndSet(null);
    waiting = null;
    taken = earlier;
    following = batch;
    takenBytes = (earlier == null ? 0 : earlier.backlog) + (batch == null ? 0 : batch.backlog);
    first.run();
    consumeTaken(to);
  }

  private void consumeTaken(Backlog.Sink to) {
    // This uses locals, because logging threads read the cache line that holds the fields.
    QueueEntry rest = taken;
    QueueEntry then = following;
    QueueEntry kept = waiting;
    taken = null;
    following = null;
    try {
      while (rest != null || then != null) {
        if (rest == null) {
          rest = then;
          then = null;
          continue;
        }
        QueueEntry entry = rest;
        int keptBytes = kept == null ? 0 : kept.backlog;
        int left = entry.backlog + (then == null ? 0 : then.backlog) + keptBytes;
        if (takenBytes - left >= RETURNED_AT) {
          takenBytes = left;
        }
        boolean isTaken;
        try {
          isTaken = entry.deliver(to);
        } catch (RuntimeException wouldComeAgain) {
          // Unlike a lack of heap or stack, this would recur and block the queue, so the entry is
          // skipped.
          rest = entry.next;
          throw wouldComeAgain;
        }
        rest = entry.next;
        entry.next = isTaken ? null : kept;
        if (!isTaken) {
          entry.backlog += keptBytes - (rest == null ? 0 : rest.backlog);
          kept = entry;
        }
      }
    } finally {
      taken = rest;
      following = then;
      waiting = kept;
      takenBytes =
          (rest == null ? 0 : rest.backlog)
              + (then == null ? 0 : then.backlog)
              + (kept == null ? 0 : kept.backlog);
    }
  }
}
