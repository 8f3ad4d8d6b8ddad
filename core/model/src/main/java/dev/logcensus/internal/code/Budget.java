package dev.logcensus.internal.code;

import org.jspecify.annotations.Nullable;

/**
 * Limits the work that is spent on analysing class files. It counts steps and not time, so that a
 * busy machine gets the same templates as an idle one. A step takes some tens of nanoseconds.
 */
final class Budget {
  private final @Nullable Budget parent;
  private long left;

  Budget(long steps) {
    this(steps, null);
  }

  private Budget(long steps, @Nullable Budget parent) {
    this.left = steps;
    this.parent = parent;
  }

  /** Returns a smaller budget whose steps also count against this one. */
  Budget part(long steps) {
    return new Budget(steps, this);
  }

  void spend(int steps) {
    left -= steps;
    if (parent != null) {
      parent.spend(steps);
    }
    if (left < 0) {
      throw new ExhaustedException();
    }
  }

  /** Ends work that is too costly. This is expected of some classes, and is no fault. */
  static final class ExhaustedException extends RuntimeException {
    private static final long serialVersionUID = 1;

    ExhaustedException() {
      super("The class takes too long to analyse", null, false, false);
    }
  }
}
