package dev.logcensus.internal.capture;

import org.jspecify.annotations.Nullable;

/** The base class of everything that passes through the {@link EventQueue}. */
abstract class QueueEntry {
  // Only the queue uses this field and the next.
  @Nullable QueueEntry next;
  int backlog;

  /** Returns the heap bytes that this entry may keep alive. */
  abstract int footprint();

  /** Returns the heap bytes of one context value. */
  static int footprint(String value) {
    return 56 + 2 * value.length();
  }

  /**
   * Passes this entry to the sink. If it returns false or throws an Error, it is called again
   * later.
   */
  abstract boolean deliver(Backlog.Sink to);
}
