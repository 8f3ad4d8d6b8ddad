package dev.logcensus.internal.destination;

import org.jspecify.annotations.Nullable;

/**
 * Says what a counter counts. Each is made once, so they are compared by identity.
 *
 * @param destination null for events that nothing wrote on the thread that counts them
 */
public record Channel(Kind kind, @Nullable Destination destination) {
  public static final Channel EVENTS = new Channel(Kind.EVENTS, null);
  public static final Channel SUPPRESSED = new Channel(Kind.SUPPRESSED, null);
  public static final Channel OMITTED = new Channel(Kind.OMITTED, null);

  public enum Kind {
    /** Events, each with one write, so that the usual event is one atomic add. */
    EVENTS,
    /** Writes of events that are counted elsewhere. */
    WRITES,
    /** The stack traces in writes that are counted elsewhere. */
    TRACES,
    /** Events that a limit has stopped. */
    SUPPRESSED,
    /** Stack traces that a limit has left out, with the bytes of the notes in their place. */
    OMITTED
  }

  /** False if it carries only bytes. */
  public boolean hasEvents() {
    return kind == Kind.EVENTS || kind == Kind.SUPPRESSED;
  }
}
