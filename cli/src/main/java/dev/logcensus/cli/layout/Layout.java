package dev.logcensus.cli.layout;

import org.jspecify.annotations.Nullable;

/**
 * Parses the lines of one log format into their fields. Layouts are immutable, so any thread may
 * use them.
 */
interface Layout {
  /**
   * Splits the first line of an event, or all lines of its message joined by line feeds.
   *
   * @return null if the text does not begin an event of this layout
   */
  @Nullable LineFields read(String text);

  /** Returns what to tell the user about this layout. */
  String describe();
}
