package dev.logcensus.internal.limit;

import dev.logcensus.internal.capture.EventDetails;
import dev.logcensus.internal.capture.SuppressionCounter;
import dev.logcensus.internal.statement.Level;
import org.jspecify.annotations.Nullable;

/**
 * A statement whose limit suppresses a thousand calls a second or more. The few that there are
 * stand in a short list, so that such a call reaches its counter without the tables of {@link
 * AllowanceLookup} and without a search among its logger's templates.
 *
 * @param words the very instance that a literal's calls pass, or else the template
 * @param built recognises the statement's messages; null if it is a literal
 * @param withoutException counts the calls that have no exception; null if the statement has one
 */
record FloodingStatement(
    String logger,
    Level level,
    String words,
    @Nullable BuiltMessages built,
    Allowance allowance,
    @Nullable SuppressionCounter withoutException) {

  /** Every call looks through the whole list while a limit is set, so it is short. */
  static final int MOST = 8;

  /** A false answer decides nothing: the call may be this statement's all the same. */
  @SuppressWarnings("ReferenceEquality") // a constant is known by its identity, in one compare
  <E> boolean isOf(
      String callsLogger, Level callsLevel, String format, E event, EventDetails<E> details) {
    return (built != null || words == format)
        && level == callsLevel
        && logger.equals(callsLogger)
        && (built == null || built.includes(format, details.hasFormatString(event)));
  }

  /** Null if the cause of this exception has yet to be looked up. */
  @Nullable SuppressionCounter counterOf(@Nullable Throwable thrown) {
    return thrown == null ? withoutException : allowance.counterOfRecent(thrown);
  }
}
