package dev.logcensus.internal.summary;

/**
 * One of the things that vary within a statement, such as a call site.
 *
 * @param share of the statement's sampled events, from 0 to 1: an estimate
 */
public record Share<T>(T item, double share) {}
