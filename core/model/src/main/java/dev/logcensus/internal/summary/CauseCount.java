package dev.logcensus.internal.summary;

import dev.logcensus.internal.statement.Cause;

/**
 * How many of a statement's events had one exception cause. The count is exact unless the cause was
 * once evicted.
 */
public record CauseCount(Cause cause, long events) {}
