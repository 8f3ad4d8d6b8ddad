package dev.logcensus.internal.records;

/** A record that cannot be counted. The message gives the cause. */
public final class MalformedRecordException extends Exception {
  private static final long serialVersionUID = 1;

  MalformedRecordException(String cause) {
    // A whole topic can be malformed, and a stack trace for each record would slow it.
    super(cause, null, false, false);
  }
}
