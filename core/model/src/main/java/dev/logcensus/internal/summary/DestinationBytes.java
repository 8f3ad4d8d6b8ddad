package dev.logcensus.internal.summary;

/**
 * The bytes that went to one destination, such as a file or a collector.
 *
 * @param measured false if any of them are estimated
 */
public record DestinationBytes(String name, long bytes, boolean measured) {}
