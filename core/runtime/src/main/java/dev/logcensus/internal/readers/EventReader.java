package dev.logcensus.internal.readers;

import dev.logcensus.internal.capture.Capture;
import dev.logcensus.internal.capture.EventDetails;
import dev.logcensus.internal.capture.LoggedException;
import dev.logcensus.internal.capture.Preload;
import dev.logcensus.internal.capture.Size;
import dev.logcensus.internal.statement.Level;
import dev.logcensus.internal.text.TextSize;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Passes one framework's events to the capture. A subclass says where that framework keeps the
 * parts of an event. Reading changes nothing in the event and formats nothing, so the application
 * writes what it would write without us. The public methods never throw.
 */
public abstract class EventReader<E> implements EventDetails<E> {
  /** Set while we format a message, so that an argument that logs itself cannot recurse. */
  private static final ThreadLocal<@Nullable Boolean> FORMATTING = new ThreadLocal<>();

  /** Less than the ten seconds for which the summarizer expects an event's other writes. */
  private static final long LATE_MILLIS = 5000;

  static {
    Preload.classes(
        BridgedEvents.class, Throwables.class, Arguments.class, Sizing.class, ThreadWrites.class);
  }

  EventReader() {}

  /**
   * Counts an event.
   *
   * @param written the most that one appender wrote for it, if this thread knows
   */
  public final void count(Capture capture, E event, Sizing sizing, long written) {
    record(capture, Capture.EVENTS, event, sizing, written);
  }

  /**
   * Adds bytes that were written apart from the counting of their event: on an asynchronous
   * appender's thread, or after the census appender had its turn.
   *
   * @param output tells the appenders of one thread apart
   */
  public final void addBytes(Capture capture, E event, Object output, long bytes) {
    try {
      long fingerprint = fingerprint(event);
      long added = ThreadWrites.beyondLargest(fingerprint, output, bytes);
      int channel = Capture.CALLER_WRITES;
      if (added > 0 && !isFromThisThread(event)) {
        added = capture.backgroundWrites().beyondLargest(fingerprint, added);
        boolean isLate = System.currentTimeMillis() - timeMillis(event) > LATE_MILLIS;
        channel = isLate ? Capture.LATE_WRITES : Capture.BACKGROUND_WRITES;
      }
      if (added > 0) {
        record(capture, channel, event, Sizing.WRITTEN, added);
      }
    } catch (Throwable fault) {
      capture.failed(fault);
    }
  }

  /**
   * Returns a cheap hash that is the same for every copy of an event that a rewriting appender may
   * make.
   */
  public final long key(E event) {
    return (timeMillis(event) * 8 + level(event).ordinal()) * 0x9e3779b97f4a7c15L
        + logger(event).hashCode();
  }

  abstract String logger(E event);

  abstract Level level(E event);

  abstract long timeMillis(E event);

  abstract @Nullable Throwable thrown(E event);

  /**
   * Returns the format string, or the whole message if there are no arguments; null if there is
   * neither.
   */
  abstract @Nullable String format(E event);

  /**
   * Returns what has yet to be put into the format string; with no format string, the message
   * object.
   */
  abstract @Nullable Object @Nullable [] arguments(E event);

  /** Formats the message, which may run the application's code. */
  abstract @Nullable String formatMessage(E event);

  /** Tells an event from others, and is the same on every thread that writes it. */
  long fingerprint(E event) {
    return key(event) + System.identityHashCode(event);
  }

  @Nullable String exception(E event) {
    Throwable thrown = thrown(event);
    return thrown == null ? null : thrown.getClass().getName();
  }

  /** See {@link Arguments#addedBytes}. */
  long argumentBytes(E event) {
    return Arguments.addedBytes(arguments(event));
  }

  @Override
  public @Nullable String exceptionMessage(E event, int depth) {
    return Throwables.message(thrown(event), depth);
  }

  @Override
  public boolean hasFormatString(E event) {
    @Nullable Object[] arguments = arguments(event);
    return arguments != null && arguments.length > 0;
  }

  @Override
  public String wordsOf(E event, String format) {
    if (format.isEmpty()) {
      String finished = finishedMessage(event);
      return finished != null ? finished : Arguments.fill("{}", arguments(event));
    }
    return Arguments.fill(format, arguments(event));
  }

  private void record(Capture capture, int channel, E event, Sizing sizing, long written) {
    if (!capture.isEnabled()) {
      return;
    }
    try {
      String format = Objects.requireNonNullElse(format(event), "");
      if (channel == Capture.EVENTS && BridgedEvents.wasCounted(format)) {
        return;
      }
      String className = exception(event);
      LoggedException exception =
          className == null
              ? null
              : capture.causes().of(className, channel == Capture.EVENTS ? thrown(event) : null);
      long size =
          sizing == Sizing.WRITTEN
              ? written
              : messageSize(event, format, sizing, traceBytes(event, className));
      capture.record(channel, logger(event), level(event), format, exception, size, event, this);
    } catch (Throwable fault) {
      capture.failed(fault);
    }
  }

  private long messageSize(E event, String format, Sizing sizing, long traceBytes) {
    long added = format.isEmpty() ? Arguments.NEEDS_FORMATTING : argumentBytes(event);
    if (added != Arguments.NEEDS_FORMATTING) {
      return Size.textPlus(added + traceBytes);
    }
    String message = message(event, sizing);
    return message != null
        ? TextSize.utf8(message) + traceBytes
        : Size.textPlus(Arguments.addedBytesOfPlain(arguments(event)) + traceBytes);
  }

  private long traceBytes(E event, @Nullable String exception) {
    return exception == null ? 0 : Throwables.traceBytes(thrown(event));
  }

  private @Nullable String message(E event, Sizing sizing) {
    String finished = finishedMessage(event);
    if (finished != null || sizing != Sizing.FORMATTED_MESSAGE || FORMATTING.get() != null) {
      return finished;
    }
    FORMATTING.set(true);
    try {
      return formatMessage(event);
    } catch (Throwable fromApplication) {
      return null;
    } finally {
      FORMATTING.set(null);
    }
  }
}
