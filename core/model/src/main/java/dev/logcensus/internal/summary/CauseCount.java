package dev.logcensus.internal.summary;

import dev.logcensus.internal.statement.Cause;

/** How many of a statement's events had one cause. Exact unless the cause once lost its place. */
public record CauseCount(Cause cause, long events) {}
