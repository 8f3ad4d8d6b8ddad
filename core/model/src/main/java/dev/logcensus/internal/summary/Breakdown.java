package dev.logcensus.internal.summary;

import java.util.List;

/**
 * The most frequent values of one context key, such as an MDC key, in a statement's events.
 *
 * @param events all the examined events that had the key
 * @param atLeast whether some events were not examined
 */
public record Breakdown(long events, List<Value> values, boolean atLeast) {
  /** Of the examined events, between {@code events} and {@code events + error} had this value. */
  public record Value(String value, long events, long error) {}
}
