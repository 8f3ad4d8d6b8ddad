package dev.logcensus.internal.snapshot;

/**
 * Identifies the JVM that produced a snapshot.
 *
 * @param run a random number that tells one life of an instance from the next
 */
public record Source(String service, String instance, long run) {}
