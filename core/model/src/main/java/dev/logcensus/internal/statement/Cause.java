package dev.logcensus.internal.statement;

import com.dynatrace.hash4j.hashing.Hashing;
import org.jspecify.annotations.Nullable;

/**
 * Where a logged exception came from: the class of its root cause, and the frame that best names
 * the fault.
 *
 * @param at null for an exception without a stack trace
 * @param under where {@code at} is in a library: a frame of the application that led there, if
 *     known
 * @param id the same for one exception class thrown in one method, whatever the line
 */
public record Cause(
    long id, String exception, @Nullable CodeLocation at, @Nullable CodeLocation under) {
  public static Cause of(String exception, @Nullable CodeLocation at) {
    String name = CodeLocation.cut(exception);
    long id =
        Hashing.komihash5_0()
            .hashStream()
            .putString(name)
            .putString(at == null ? "" : CodeLocation.withoutNumbers(at.className()))
            .putString(at == null ? "" : CodeLocation.withoutNumbers(at.method()))
            .getAsLong();
    return new Cause(id, name, at, null);
  }

  public Cause under(@Nullable CodeLocation frame) {
    return new Cause(id, exception, at, frame);
  }

  /**
   * Returns the class and method as the id has them, which no edit elsewhere changes. Null if
   * unknown.
   */
  public @Nullable String place() {
    return at == null ? null : at.place();
  }

  @Override
  public String toString() {
    return at == null
        ? exception + ", without a stack trace"
        : exception + " at " + at + (under == null ? "" : ", under " + under);
  }
}
