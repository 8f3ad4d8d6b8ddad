package dev.logcensus.internal.destination;

/**
 * Anything that takes events out of the JVM: a stream, a network appender or an exporter. Its bytes
 * are measured where its layout is seen to make them, and estimated otherwise. It holds nothing of
 * the application's, so that an undeployed one can be collected.
 */
public final class Destination {
  private static final long ALWAYS_SEEN = Long.MIN_VALUE;
  private static final long NEVER_SEEN = Long.MAX_VALUE;

  /**
   * What is known of the appender behind a destination.
   *
   * @param hasLayout whether it has an encoder or a layout
   * @param isSeen whether that is sure to be called for each write, and we are sure to see it
   */
  public record Nature(String className, Envelope envelope, boolean hasLayout, boolean isSeen) {}

  public final String name;
  public final Channel events = new Channel(Channel.Kind.EVENTS, this);
  public final Channel writes = new Channel(Channel.Kind.WRITES, this);
  public final Channel traces = new Channel(Channel.Kind.TRACES, this);

  final int index;

  // Log calls read these. They are not volatile, because the call's atomic add is fence enough.
  private Nature nature = new Nature("", Envelope.NONE, true, true);

  /**
   * Events up to this time are estimated, and later ones measured. Going by the event's own time
   * gives each of them exactly one size, even if it is written on another thread.
   */
  private long estimatedUntilMillis = ALWAYS_SEEN;

  Destination(String name, int index) {
    this.name = name;
    this.index = index;
  }

  public Nature nature() {
    return nature;
  }

  /** Says what a look at the configuration has found. */
  public void describe(Nature found) {
    if (found.isSeen != nature.isSeen || !found.className.equals(nature.className)) {
      estimatedUntilMillis = found.isSeen ? ALWAYS_SEEN : NEVER_SEEN;
    }
    nature = found;
  }

  /** Whether any of its events may be estimated. If not, their times do not matter. */
  public boolean hasEstimates() {
    return estimatedUntilMillis != ALWAYS_SEEN;
  }

  public boolean estimates(long eventMillis) {
    return eventMillis <= estimatedUntilMillis;
  }

  /** Notes that its layout was seen to write, so that events after this time are measured. */
  public void measureAfter(long millis) {
    if (estimatedUntilMillis == NEVER_SEEN) {
      estimatedUntilMillis = millis;
    }
  }

  /** Whether its bytes are now the true ones, with no estimate in them. */
  public boolean isMeasured() {
    return estimatedUntilMillis != NEVER_SEEN && nature.envelope.format() == Envelope.Format.PLAIN;
  }
}
