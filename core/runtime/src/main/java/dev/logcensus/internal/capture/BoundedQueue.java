package dev.logcensus.internal.capture;

import java.util.Deque;
import java.util.Iterator;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A queue from the logging threads to one of ours, which knows how many bytes it holds. Any thread
 * may add and none waits. An entry stays until it is done, so one that must wait keeps its place,
 * and an Error loses none.
 */
final class BoundedQueue<T extends QueueEntry> {
  private static final int BYTES_OF_A_NODE = 24;

  private final Deque<T> entries = new ConcurrentLinkedDeque<>();
  private final AtomicInteger bytes = new AtomicInteger();

  int bytes() {
    return bytes.get();
  }

  /** The caller checks {@link #bytes} first. Racing threads exceed the bound by an entry each. */
  void add(T entry) {
    entry.charged = BYTES_OF_A_NODE + entry.footprint();
    bytes.addAndGet(entry.charged);
    entries.add(entry);
  }

  /** Null if the queue is empty. */
  @Nullable T last() {
    return entries.peekLast();
  }

  Stream<T> waiting() {
    return entries.stream().filter(entry -> !entry.isDone);
  }

  /**
   * Shows the consumer each entry that is not done, up to {@code last}, and drops those that are
   * done afterwards. Only one thread at a time may call it.
   */
  void visit(@Nullable T last, Consumer<T> consumer) {
    T entry = null;
    for (Iterator<T> each = entries.iterator(); entry != last && each.hasNext(); ) {
      entry = each.next();
      if (!entry.isDone) {
        consumer.accept(entry);
      }
      if (entry.isDone) {
        each.remove();
        bytes.addAndGet(-entry.charged);
      }
    }
  }
}
