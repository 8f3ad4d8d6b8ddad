package dev.logcensus.internal.capture;

import dev.logcensus.internal.code.Placeholders;
import dev.logcensus.internal.limit.TraceOmitted;
import dev.logcensus.internal.statement.Statement;
import org.jspecify.annotations.Nullable;

/**
 * Gives access to the parts of a logging framework's event. They are read during the log call.
 * Those that may run application code are called through {@link HostCalls}.
 */
public interface EventDetails<E> {
  /**
   * Returns the format string, or the whole message if that is a String; empty if it is neither.
   */
  String format(E event);

  boolean hasArguments(E event);

  /** Whether the answer of {@link #text} is a format string that came with arguments. */
  @SuppressWarnings("ReferenceEquality")
  default boolean hasArguments(E event, String format, CharSequence text) {
    return text == format && hasArguments(event) && !isWordless(format);
  }

  /** Whether the format string comes from a resource bundle, and so is as fixed as a constant. */
  default boolean isFromBundle(E event) {
    return false;
  }

  /**
   * Returns the format string with the arguments that are text filled in. The result is good only
   * until this thread asks again.
   */
  default CharSequence filledIn(E event, String format) {
    return format;
  }

  /**
   * Returns the text by which to look for a template. That is the format string itself, unless it
   * has no words, as {@code "[{}] {}"} has none.
   */
  default CharSequence text(E event, String format) {
    return format.isEmpty() || (hasArguments(event) && isWordless(format))
        ? filledIn(event, format)
        : format;
  }

  /** Whether a format string has no words. A very long one is taken to have some. */
  static boolean isWordless(String format) {
    return format.length() <= Statement.MAX_TEXT && !Placeholders.hasWords(format);
  }

  /** Null if the event has no exception, or only its description, as after crossing a network. */
  default @Nullable Throwable attached(E event) {
    return null;
  }

  /** Returns the exception that was logged, even if a limit has attached a note in its place. */
  default @Nullable Throwable thrown(E event) {
    return TraceOmitted.unwrap(attached(event));
  }

  default boolean isTraceOmitted(E event) {
    return attached(event) instanceof TraceOmitted;
  }

  /** Whether the caller of {@link Capture#ask} can attach a note in place of the exception. */
  default boolean mayReplaceThrown(E event) {
    return true;
  }

  /** Returns the class of the event's exception, if it has one. */
  default @Nullable String exception(E event) {
    Throwable thrown = thrown(event);
    return thrown == null ? null : thrown.getClass().getName();
  }

  /** Whether the event was logged on the thread that asks, so that the stack leads to its code. */
  default boolean isFromThisThread(E event) {
    return true;
  }

  /** Returns the finished message, if it can be had without running the application's code. */
  default @Nullable String finishedMessage(E event) {
    return null;
  }

  /** Returns the message of the exception (depth 0) or of one of its causes, if there is one. */
  default @Nullable String exceptionMessage(E event, int depth) {
    Throwable cause = thrown(event);
    for (int i = 0; i < depth && cause != null; i++) {
      cause = cause.getCause();
    }
    return cause == null ? null : cause.getMessage();
  }

  /** Returns the value of an MDC key or of a key-value pair. */
  default @Nullable String context(E event, String key) {
    return null;
  }

  /** Returns the value that a key will have once the appenders get the event, if that is known. */
  default @Nullable String lateContext(E event, String key) {
    return null;
  }
}
