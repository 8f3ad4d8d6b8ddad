package dev.logcensus.cli.input;

import dev.logcensus.internal.statement.Level;

/** What a command does with the rows of log files, and so how well those must have been read. */
public enum Reliance {
  /** It shows them to a person, who also sees the warning. */
  SHOWS,
  /** It decides by them, or saves them without the warning. */
  DECIDES,
  /** It also leaves out the events below some level. */
  FILTERS_BY_LEVEL;

  /** Returns this, or more if only events from this level on are wanted. */
  public Reliance from(Level level) {
    return level == Level.TRACE ? this : FILTERS_BY_LEVEL;
  }
}
