package dev.logcensus.internal.summary;

import dev.logcensus.internal.sketch.Saturating;

/**
 * What limits have kept out of the log. Suppressed events count as events, but their bytes do not
 * count as bytes.
 *
 * @param traces the stack traces that were left out of events that were written
 * @param bytesSaved by both. It is an estimate, since neither was ever formatted
 */
public record Suppressed(long events, long traces, long bytesSaved) {
  public static final Suppressed NONE = new Suppressed(0, 0, 0);

  public boolean isEmpty() {
    return events == 0 && traces == 0;
  }

  public Suppressed plus(Suppressed other) {
    return new Suppressed(
        Saturating.add(events, other.events),
        Saturating.add(traces, other.traces),
        Saturating.add(bytesSaved, other.bytesSaved));
  }

  /** Returns the difference, or 0 where {@code other} is larger. */
  public Suppressed minus(Suppressed other) {
    return new Suppressed(
        Math.max(0, events - other.events),
        Math.max(0, traces - other.traces),
        Math.max(0, bytesSaved - other.bytesSaved));
  }
}
