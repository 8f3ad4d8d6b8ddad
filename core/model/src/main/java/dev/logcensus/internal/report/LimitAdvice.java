package dev.logcensus.internal.report;

import dev.logcensus.internal.statement.Statement;
import dev.logcensus.internal.text.Printable;
import java.util.Optional;

/** What to tell somebody who wants a statement to stop flooding. */
public final class LimitAdvice {
  private LimitAdvice() {}

  /** What must be said before this statement is limited, if anything. */
  public static Optional<String> caution(Statement statement) {
    return statement.origin() != Statement.Origin.TEXT
        ? Optional.empty()
        : Optional.of(
            Printable.of(
                "This row may be several statements: it is all that %s logs at %s without constant words. They share one allowance."
                    .formatted(statement.logger(), statement.level())));
  }
}
