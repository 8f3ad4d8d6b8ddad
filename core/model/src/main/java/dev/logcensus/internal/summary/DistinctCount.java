package dev.logcensus.internal.summary;

/**
 * The number of distinct values, such as users, that were seen for one name.
 *
 * @param standardError relative; 0 while the count is exact
 * @param atLeast whether some events' values were not examined, so that there may be more
 */
public record DistinctCount(long count, double standardError, boolean atLeast) {}
