package dev.logcensus.internal.capture;

import org.jspecify.annotations.Nullable;

/** What crosses the {@link EventQueue}. */
abstract class QueueEntry {
  // The queue's own.
  @Nullable QueueEntry next;
  int backlog;

  /** The heap that this may keep alive. */
  abstract int footprint();

  /** The same for one context value. */
  static int footprint(String value) {
    return 56 + 2 * value.length();
  }

  /** If this throws an Error, it is repeated. */
  abstract void deliver(Capture.Sink to);
}
