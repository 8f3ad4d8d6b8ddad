package dev.logcensus.internal.snapshot;

import dev.logcensus.internal.statement.Cause;
import dev.logcensus.internal.statement.Statement;
import java.util.Collection;
import java.util.List;

/**
 * A record of earlier logging, against which statements and exception causes are judged to be new.
 */
public interface Baseline {
  /** For a baseline that cannot be read, and so may have seen anything. */
  Baseline UNREADABLE =
      new Baseline() {
        @Override
        public List<Statement> neverSaw(Collection<Statement> candidates) {
          return List.of();
        }

        @Override
        public boolean neverSaw(Statement statement, Cause cause) {
          return false;
        }
      };

  /** Returns those of the candidates that provably never occurred. */
  List<Statement> neverSaw(Collection<Statement> candidates);

  /** Whether a statement that may have occurred provably never had this cause. */
  boolean neverSaw(Statement statement, Cause cause);
}
