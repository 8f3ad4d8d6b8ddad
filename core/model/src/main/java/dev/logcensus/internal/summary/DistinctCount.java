package dev.logcensus.internal.summary;

/**
 * How many different values were seen.
 *
 * @param standardError relative; 0 while the count is exact
 * @param atLeast whether some events' values were not examined, so that there may be more
 */
public record DistinctCount(long count, double standardError, boolean atLeast) {}
