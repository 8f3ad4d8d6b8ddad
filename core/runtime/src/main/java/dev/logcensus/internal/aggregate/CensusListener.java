package dev.logcensus.internal.aggregate;

import dev.logcensus.internal.statement.Statement;
import dev.logcensus.internal.summary.FirstSightings.First;
import dev.logcensus.internal.summary.Surges.Surge;

/** Told of what someone may want to be woken for, on the summarizer's thread. Must not wait. */
public interface CensusListener {

  /** A statement of any level that neither this run nor the baseline saw before. */
  default void newStatement(First first) {}

  default void surgeBegan(Statement statement, String type, Surge surge) {}
}
