package dev.logcensus.internal.capture;

/** The base class of everything that waits in a {@link BoundedQueue}. */
public abstract class QueueEntry {
  /** Set, with no method call that could fail, as soon as the entry has been dealt with. */
  public volatile boolean isDone;

  /** What the queue has charged for it. */
  int charged;

  QueueEntry() {}

  /** Returns the heap bytes that this entry may keep alive. */
  abstract int footprint();

  static int footprint(String text) {
    return 56 + 2 * text.length();
  }
}
