package dev.logcensus.cli.layout;

import dev.logcensus.internal.statement.Level;
import org.jspecify.annotations.Nullable;

/** How much of an event's first line was understood. */
public enum Reading {
  FULL,
  /** It fitted no layout of its log, so its header was inferred from the line alone. */
  GUESSED,
  /** It has no level, and shows none. */
  NO_LEVEL,
  /** It shows a level below WARN, which was not taken. */
  LEVEL_UNREAD,
  /** It shows WARN or above, or a word that is no known level, and that was not taken. */
  SEVERE_LEVEL_UNREAD,
  MESSAGE_UNREAD;

  /** Returns the reading of an event without a level of its own, given any that its text shows. */
  public static Reading showing(@Nullable Level shown) {
    return shown == null ? NO_LEVEL : shown.isSevere() ? SEVERE_LEVEL_UNREAD : LEVEL_UNREAD;
  }
}
