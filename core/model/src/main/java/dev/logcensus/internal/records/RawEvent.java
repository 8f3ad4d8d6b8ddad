package dev.logcensus.internal.records;

import dev.logcensus.internal.statement.Level;
import org.jspecify.annotations.Nullable;

/**
 * A log event as it was read from one record, before it is classified.
 *
 * @param stackTrace as Java prints one
 * @param time as it was written
 */
public record RawEvent(
    String message,
    Level level,
    @Nullable String type,
    @Nullable String logger,
    @Nullable String exception,
    @Nullable String stackTrace,
    @Nullable String time,
    @Nullable String service,
    @Nullable String instance) {}
