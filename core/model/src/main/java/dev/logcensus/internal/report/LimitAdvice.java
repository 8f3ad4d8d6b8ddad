package dev.logcensus.internal.report;

import dev.logcensus.internal.statement.Statement;
import java.util.Optional;

/** Writes the advice that is shown to somebody who wants to rate-limit a statement. */
public final class LimitAdvice {
  /** Stands for the JVM in a command, where its address is not known. */
  public static final String ANY_JVM = "PID";

  private LimitAdvice() {}

  /** Empty for a statement that was mined from text, whose id no running JVM knows. */
  static Optional<String> command(Statement statement, String jvm) {
    return statement.isMined()
        ? Optional.empty()
        : Optional.of(
            "logcensus limit %s %s --rate 1/s --for 30m".formatted(jvm, shortId(statement)));
  }

  /** The entry of the rules file that does the same for good. */
  static String rule(Statement statement) {
    return "limits: [{ id: %s, rate: 1/s }]".formatted(shortId(statement));
  }

  private static String shortId(Statement statement) {
    return statement.hexId().substring(0, 8);
  }

  /** Returns what must be said before this statement is limited, if anything. */
  public static Optional<String> caution(Statement statement) {
    return statement.origin() != Statement.Origin.TEXT
        ? Optional.empty()
        : Optional.of(
            "This row may be several statements, which would share one allowance:\nit is all that its logger writes at this level without constant words.");
  }
}
