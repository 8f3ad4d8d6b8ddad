package dev.logcensus.internal.limit;

import dev.logcensus.internal.statement.Cause;
import dev.logcensus.internal.statement.TraceNote;
import org.jspecify.annotations.Nullable;

/**
 * Takes the place of an exception whose stack trace a limit leaves out. It has no frames and no
 * cause, so that any layout writes only its {@link TraceNote}.
 */
public final class TraceOmitted extends RuntimeException {
  private static final long serialVersionUID = 1;

  /** The census reads this one, so the event keeps its statement and cause. No layout can. */
  private final transient @Nullable Throwable original;

  TraceOmitted(Throwable original, Cause cause) {
    super(TraceNote.of(original.getClass().getName(), cause), null, false, false);
    this.original = original;
  }

  /** Returns the exception that this one stands for, or else itself. */
  public static @Nullable Throwable unwrap(@Nullable Throwable thrown) {
    return thrown instanceof TraceOmitted note ? note.original : thrown;
  }

  /** Leaves out this class's name, so that a layout that prints this names the true class. */
  @Override
  @SuppressWarnings("OverrideThrowableToString")
  public String toString() {
    return String.valueOf(getMessage());
  }
}
