package dev.logcensus.cli.layout;

/** How much of an event's first line was understood. */
public enum Reading {
  FULL,
  /** A limit of logcensus wrote it, and not the application. */
  NOTICE,
  /** It fitted no layout of its log, so its header was inferred from the line alone. */
  GUESSED,
  /** It has no level, and shows none. */
  NO_LEVEL,
  /** It shows a level that no layout took, or has a level of an unknown name. */
  LEVEL_UNREAD,
  MESSAGE_UNREAD
}
