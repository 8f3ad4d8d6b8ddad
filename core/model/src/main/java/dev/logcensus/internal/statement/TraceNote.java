package dev.logcensus.internal.statement;

/**
 * The few words that a log has in place of a stack trace that a limit has left out. They hold only
 * names from the code, and never a message, which the application might have masked.
 */
public final class TraceNote {
  /** Comes after the class of the exception that was logged, and its colon. */
  public static final String OMITTED = "trace omitted by logcensus";

  /** The end of the name of the class that carries a note, which some layouts write. */
  public static final String CARRIER = ".TraceOmitted";

  public static final String ROOT_CAUSE = ", root cause ";
  public static final String FROM = ", from ";

  private TraceNote() {}

  /** Returns the note, which begins like the first line of the trace that it stands for. */
  public static String of(String exception, Cause cause) {
    CodeLocation at = cause.at();
    return exception
        + ": "
        + OMITTED
        + (cause.exception().equals(exception) ? "" : ROOT_CAUSE + cause.exception())
        + (at == null ? "" : FROM + at);
  }
}
