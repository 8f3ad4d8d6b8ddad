package dev.logcensus.internal.capture;

import dev.logcensus.internal.destination.Writes;
import dev.logcensus.internal.live.Counter;
import org.jspecify.annotations.Nullable;

/**
 * What is copied of an event that no counter could take. It holds nothing of the application's but
 * bounded strings.
 */
public final class QueuedEvent extends Backlog.Entry {
  private final Counter counter;
  private final long bytes;
  private final long @Nullable [] writes;

  // These are written by the logging thread before it publishes the event, and not after.
  String text = "";
  boolean hasArguments;
  @Nullable String message;
  @Nullable String @Nullable [] context;

  QueuedEvent(Counter counter, long bytes, long @Nullable [] writes) {
    this.writes = writes;
    this.counter = counter;
    this.bytes = bytes;
  }

  /** Returns the counter that it would have been added to. */
  public Counter counter() {
    return counter;
  }

  public long bytes() {
    return bytes;
  }

  /** Returns its {@link Writes}, or null if {@link #bytes} is all that there is to them. */
  public long @Nullable [] writes() {
    return writes;
  }

  /** Returns the text by which to find its statement, if that was unknown. */
  public String text() {
    return text;
  }

  /** Whether that text is a format string that came with arguments. */
  public boolean hasArguments() {
    return hasArguments;
  }

  /** Returns the message to mine a variant from, unless its statement is known to need none. */
  public @Nullable String message() {
    return message;
  }

  /** Returns keys and values in turn for the context keys in force, or null if it had none. */
  public @Nullable String @Nullable [] context() {
    return context;
  }

  @Override
  boolean deliver(Backlog.Sink to) {
    return to.queued(this);
  }

  @Override
  @SuppressWarnings("ReferenceEquality") // one instance takes its room once
  int footprint() {
    int heap =
        112 + 2 * text.length() + (message == null || message == text ? 0 : footprint(message));
    heap += writes == null ? 0 : 16 + Long.BYTES * writes.length;
    // A statement that no table holds lives only in this event.
    heap +=
        counter.statement().isInTable() ? 0 : counter.statement().footprint() + Counter.FOOTPRINT;
    for (int i = 1; context != null && i < context.length; i += 2) {
      String value = context[i];
      heap += value == null ? 8 : footprint(value);
    }
    return heap;
  }
}
