package dev.logcensus.internal.statement;

import com.dynatrace.hash4j.hashing.Hashing;
import org.jspecify.annotations.Nullable;

/**
 * Where a logged exception came from: the class of its root cause, and the frame that best names
 * the fault.
 *
 * @param at null for an exception without a stack trace
 * @param id the same for one exception class thrown in one method, whatever the line
 */
public record Cause(long id, String exception, @Nullable CodeLocation at) {
  public static Cause of(String exception, @Nullable CodeLocation at) {
    String name = CodeLocation.cut(exception);
    long id =
        Hashing.komihash5_0()
            .hashStream()
            .putString(name)
            .putString(at == null ? "" : withoutNumbers(at.className()))
            .putString(at == null ? "" : withoutNumbers(at.method()))
            .getAsLong();
    return new Cause(id, name, at);
  }

  /**
   * Returns the class and method as the id has them, which no edit elsewhere changes. Null if
   * unknown.
   */
  public @Nullable String place() {
    return at == null ? null : withoutNumbers(at.className()) + "." + withoutNumbers(at.method());
  }

  @Override
  public String toString() {
    return at == null ? exception + ", without a stack trace" : exception + " at " + at;
  }

  /** Compilers number lambdas and anonymous classes, and any edit above one changes its number. */
  private static String withoutNumbers(String name) {
    StringBuilder kept = new StringBuilder(name.length());
    boolean afterDollar = false;
    for (int i = 0; i < name.length(); i++) {
      char next = name.charAt(i);
      if (!afterDollar || !Character.isDigit(next)) {
        kept.append(next);
        afterDollar = next == '$';
      }
    }
    return kept.toString();
  }
}
