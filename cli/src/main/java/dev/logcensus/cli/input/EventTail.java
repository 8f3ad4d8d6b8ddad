package dev.logcensus.cli.input;

import java.util.function.Consumer;

/** Gives real events of one statement. {@link Inputs#tail} picks the kind that a target needs. */
public interface EventTail {
  /**
   * Hands over up to {@code count} events, the earliest first. Each is the text that was written,
   * which may have several lines and is not yet fit for a terminal.
   *
   * @param id a statement's id, or its first digits
   */
  void forEach(String id, int count, Consumer<String> action);
}
