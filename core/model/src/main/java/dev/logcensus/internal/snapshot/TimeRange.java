package dev.logcensus.internal.snapshot;

/** A stretch of wall-clock time, from {@code sinceMillis} up to {@code untilMillis}. */
public record TimeRange(long sinceMillis, long untilMillis) {
  public static final TimeRange ALL = new TimeRange(Long.MIN_VALUE, Long.MAX_VALUE);

  boolean meets(Part part) {
    return part.fromMillis() < untilMillis
        && (part.toMillis() > sinceMillis || part.fromMillis() >= sinceMillis);
  }
}
