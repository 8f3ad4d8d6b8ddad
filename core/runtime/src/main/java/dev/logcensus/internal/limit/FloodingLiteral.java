package dev.logcensus.internal.limit;

import dev.logcensus.internal.capture.SuppressionCounter;
import dev.logcensus.internal.statement.Level;
import org.jspecify.annotations.Nullable;

/**
 * A literal statement whose limit suppresses a thousand calls a second or more. The few that there
 * are stand in a short list, so that such a call reaches its counter in half as many loads from
 * memory as through the tables of {@link AllowanceLookup}. Those loads are most of what it costs.
 *
 * @param format the very instance that the calls pass
 * @param withoutException counts the calls that have no exception; null if the statement has one
 */
record FloodingLiteral(
    String logger,
    Level level,
    String format,
    Allowance allowance,
    @Nullable SuppressionCounter withoutException) {

  /** Every call looks through the whole list while a limit is set, so it is short. */
  static final int MOST = 8;

  @SuppressWarnings("ReferenceEquality") // a constant is known by its identity, in one compare
  boolean isOf(String callsLogger, Level callsLevel, String callsFormat) {
    return format == callsFormat && level == callsLevel && logger.equals(callsLogger);
  }

  /** Null if the cause of this exception has yet to be looked up. */
  @Nullable SuppressionCounter counterOf(@Nullable Throwable thrown) {
    return thrown == null ? withoutException : allowance.counterOfRecent(thrown);
  }
}
