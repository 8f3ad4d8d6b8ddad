package dev.logcensus.internal.capture;

import org.jspecify.annotations.Nullable;

/**
 * The parts of a framework's event that only some calls need. They are read during the log call,
 * and may run application code, which may throw.
 */
public interface EventDetails<E> {
  /** The message of the exception (depth 0) or of one of its causes; null if there is none. */
  @Nullable String exceptionMessage(E event, int depth);

  /** The value of an MDC key or of a key-value pair. */
  @Nullable String context(E event, String key);
}
