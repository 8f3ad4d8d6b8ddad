package dev.logcensus.internal.engine;

import dev.logcensus.internal.aggregate.CensusListener;

/** Receives new statements, surges and the outcome of reading the rules. It must not block. */
public interface EngineListener extends CensusListener {
  /** Called after each reading, with the reason for rejecting the rules or the empty string. */
  default void rulesRead(String error) {}
}
