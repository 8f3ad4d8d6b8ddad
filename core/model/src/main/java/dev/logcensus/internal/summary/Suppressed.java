package dev.logcensus.internal.summary;

import dev.logcensus.internal.sketch.Saturating;

/**
 * Events that a limit kept out of the log. They count as events, but their bytes do not count as
 * bytes.
 *
 * @param bytesSaved an estimate, since the events were never formatted
 */
public record Suppressed(long events, long bytesSaved) {
  public static final Suppressed NONE = new Suppressed(0, 0);

  public Suppressed plus(Suppressed other) {
    return new Suppressed(
        Saturating.add(events, other.events), Saturating.add(bytesSaved, other.bytesSaved));
  }

  /** Returns the difference, or 0 where {@code other} is larger. */
  public Suppressed minus(Suppressed other) {
    return new Suppressed(
        Math.max(0, events - other.events), Math.max(0, bytesSaved - other.bytesSaved));
  }
}
