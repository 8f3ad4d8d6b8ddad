package dev.logcensus.cli.logs;

import dev.logcensus.cli.layout.Reading;
import dev.logcensus.internal.rules.LogType;
import dev.logcensus.internal.statement.Cause;
import dev.logcensus.internal.statement.CodeLocation;
import dev.logcensus.internal.statement.Statement;
import org.jspecify.annotations.Nullable;

/**
 * Everything that is counted about an event of a log file, except its time and size.
 *
 * @param statement masked, or from the code
 * @param variant the masked message, if the code has no template for it
 */
record EventKind(
    Statement statement,
    LogType type,
    @Nullable Cause cause,
    @Nullable CodeLocation source,
    @Nullable Statement variant,
    boolean isTraceOmitted,
    Reading reading) {
  /** Returns the kind of an event of which no more is known. */
  static EventKind of(Statement statement, LogType type) {
    return new EventKind(statement, type, null, null, null, false, Reading.FULL);
  }

  EventKind with(Reading other) {
    return new EventKind(statement, type, cause, source, variant, isTraceOmitted, other);
  }

  // Compares by ids for speed, since this runs for every line that is not in the line cache.
  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof EventKind that
        && statement.id() == that.statement.id()
        && type.name().equals(that.type.name())
        && (cause == null
            ? that.cause == null
            : that.cause != null && cause.id() == that.cause.id())
        && (source == null ? that.source == null : source.equals(that.source))
        && isTraceOmitted == that.isTraceOmitted
        && reading == that.reading
        && idOf(variant) == idOf(that.variant);
  }

  @Override
  public int hashCode() {
    return Long.hashCode(statement.id() ^ idOf(variant) ^ (cause == null ? 0 : cause.id()));
  }

  private static long idOf(@Nullable Statement statement) {
    return statement == null ? 0 : statement.id();
  }
}
