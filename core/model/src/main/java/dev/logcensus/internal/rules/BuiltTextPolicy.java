package dev.logcensus.internal.rules;

/**
 * Where text that was mined from messages may show, since masking can leave data in it. Each
 * constant allows all that those before it do. Snapshots store the ordinal.
 */
public enum BuiltTextPolicy {
  /** Nowhere: it is not mined. */
  WITHHOLD,
  /** In the answers of a running JVM. */
  LIVE,
  /** In snapshot files too. */
  LOCAL,
  /** Everywhere: in HTML pages, metrics and notifications too. */
  EXPORT;

  /** Whether this policy allows all that {@code other} does. */
  public boolean allows(BuiltTextPolicy other) {
    return compareTo(other) >= 0;
  }
}
