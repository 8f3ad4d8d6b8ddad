package dev.logcensus.internal.rules;

/**
 * Says where templates that were mined from message text may be shown, since masking can leave
 * application data in them. Each constant allows all that those before it do. Snapshots store the
 * ordinal.
 */
public enum BuiltTextPolicy {
  /** They are shown nowhere, and are not mined. */
  WITHHOLD,
  /** They may appear in the answers of a running JVM. */
  LIVE,
  /** They may also be stored in snapshot files. */
  LOCAL,
  /** They may appear everywhere, including HTML pages, metrics and notifications. */
  EXPORT;

  /** Whether this policy allows all that {@code other} does. */
  public boolean allows(BuiltTextPolicy other) {
    return compareTo(other) >= 0;
  }
}
