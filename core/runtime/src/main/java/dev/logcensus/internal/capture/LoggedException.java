package dev.logcensus.internal.capture;

import dev.logcensus.internal.statement.Cause;
import org.jspecify.annotations.Nullable;

/**
 * What is kept of an event's exception.
 *
 * @param className that of the exception itself, which is part of the statement
 * @param cause null if it was not read
 */
public record LoggedException(String className, @Nullable Cause cause) {
  static int hashOf(@Nullable LoggedException exception) {
    return exception == null
        ? 0
        : exception.className.hashCode()
            + (exception.cause == null ? 0 : (int) exception.cause.id());
  }

  /**
   * Compares faster than {@code equals}, and gives the same result except that it ignores the
   * cause's line.
   */
  @SuppressWarnings("ReferenceEquality")
  static boolean areSame(@Nullable LoggedException one, @Nullable LoggedException other) {
    return one == other
        || (one != null
            && other != null
            && one.className.equals(other.className)
            && (one.cause == null
                ? other.cause == null
                : other.cause != null && one.cause.id() == other.cause.id()));
  }
}
