package dev.logcensus.internal.capture;

import dev.logcensus.internal.text.TextSize;
import org.jspecify.annotations.Nullable;

/**
 * The parts of a framework's event that are too dear to read on every call. Asked for on the
 * logging thread only, during the log call. Any of these may run application code, and may throw.
 */
public interface EventDetails<E> {
  /** The finished message. */
  @Nullable String message(E event);

  /** The UTF-8 size of the finished message. */
  default long messageBytes(E event) {
    return TextSize.utf8(String.valueOf(message(event)));
  }

  /** The size of the printed stack trace. Asked only of an event with an exception. */
  long traceBytes(E event);

  /** The message of the exception (depth 0) or of one of its causes; null if there is none. */
  @Nullable String exceptionMessage(E event, int depth);

  /** The value of an MDC key or of a key-value pair. */
  @Nullable String context(E event, String key);
}
