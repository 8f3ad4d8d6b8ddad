package dev.logcensus.cli.envelope;

/** What another tool has put around each line of a log. Any thread may use it. */
interface Envelope {
  /** Replaces the text by what is inside. Returns false, and changes nothing, if it has none. */
  boolean open(Contents line);

  /** Returns what to tell the user, such as "behind CRI's prefix". */
  String describe();
}
