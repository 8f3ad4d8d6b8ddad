package dev.logcensus.internal.live;

import dev.logcensus.internal.destination.Channel;
import dev.logcensus.internal.statement.Level;

/** Makes statements for the races. They belong to no table, since a table is too large for each. */
public final class Statements {
  private Statements() {}

  public static LiveStatement one() {
    return new LiveLogger("a", "a", Level.INFO, new Room(100_000)).unknown;
  }

  /** Counts an event as a log call does, and returns 1 if the statement took it. */
  static int countIn(LiveStatement statement) {
    return statement.counter(Channel.EVENTS, null).add(0) ? 1 : 0;
  }
}
