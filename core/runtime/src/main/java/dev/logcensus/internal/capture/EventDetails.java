package dev.logcensus.internal.capture;

import org.jspecify.annotations.Nullable;

/**
 * Gives access to the parts of a logging framework's event that only some calls need. They are read
 * during the log call. Those that may run application code are called through {@link HostCalls}.
 */
public interface EventDetails<E> {
  /** Whether the event has arguments, or its format string comes from a resource bundle. */
  boolean hasFormatString(E event);

  /** Whether the event was logged on the thread that asks, so that the stack leads to its code. */
  default boolean isFromThisThread(E event) {
    return true;
  }

  /**
   * Returns the text by which to look for a template when the format string has no words, as {@code
   * "[{}] {}"} has none: the format string with its String arguments filled in.
   */
  default String wordsOf(E event, String format) {
    return format;
  }

  /**
   * Returns the finished message, if it can be had without running any of the application's code.
   */
  default @Nullable String finishedMessage(E event) {
    return null;
  }

  /**
   * Returns the message of the exception (depth 0) or of one of its causes; null if there is none.
   */
  default @Nullable String exceptionMessage(E event, int depth) {
    return null;
  }

  /** Returns the value of an MDC key or of a key-value pair. */
  default @Nullable String context(E event, String key) {
    return null;
  }
}
