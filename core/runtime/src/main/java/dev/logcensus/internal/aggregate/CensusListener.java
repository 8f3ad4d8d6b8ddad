package dev.logcensus.internal.aggregate;

import dev.logcensus.internal.statement.CodeLocation;
import dev.logcensus.internal.statement.Statement;
import dev.logcensus.internal.summary.CauseCount;
import dev.logcensus.internal.summary.FirstOccurrences.First;
import dev.logcensus.internal.summary.Surges.Surge;
import org.jspecify.annotations.Nullable;

/**
 * Receives new statements, new causes and surges, on the summarizer's thread. It must not wait. The
 * source is the statement's main call site, if that is known.
 */
public interface CensusListener {
  /** Called for a statement of any level that neither this run nor the baseline saw before. */
  default void newStatement(First first, @Nullable CodeLocation source) {}

  /**
   * Called when a known statement's exception comes from a place that neither this run nor the
   * baseline saw before.
   */
  default void newCause(First statement, CauseCount cause, @Nullable CodeLocation source) {}

  default void surgeBegan(
      Statement statement, String type, Surge surge, @Nullable CodeLocation source) {}
}
