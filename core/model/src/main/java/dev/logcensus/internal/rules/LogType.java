package dev.logcensus.internal.rules;

/**
 * A category of events that the rules define, such as "payment". Each event adds {@code weight} to
 * its statement's rank, unless the type is ignored.
 */
public record LogType(String name, long weight, boolean ignored) {
  static final long MAX_WEIGHT = 1_000_000;

  /** Throws IllegalArgumentException unless a user may give a type this name and weight. */
  static LogType checked(String name, long weight, boolean ignored) {
    Spelling.check("type name", name);
    if (weight < 1 || weight > MAX_WEIGHT) {
      throw new IllegalArgumentException(
          "the weight of " + Spelling.quote(name) + " must be from 1 to 1000000, found " + weight);
    }
    return new LogType(name, weight, ignored);
  }
}
