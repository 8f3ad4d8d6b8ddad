package dev.logcensus.internal.rules;

/** Where templates derived from built text may show, since masking can leave data in them. */
public enum BuiltTextPolicy {
  /** In reports, but not in the {@code Statements} table that exporters scrape. */
  LOCAL,
  /** In reports and in the {@code Statements} table. */
  EXPORT,
  /** Nowhere. */
  WITHHOLD
}
