package dev.logcensus.internal.readers;

import dev.logcensus.internal.capture.Capture;
import dev.logcensus.internal.capture.EventDetails;
import dev.logcensus.internal.limit.Tails;
import dev.logcensus.internal.limit.Verdict;
import dev.logcensus.internal.live.Channel;
import dev.logcensus.internal.statement.Level;
import dev.logcensus.internal.text.TextSize;
import dev.logcensus.internal.threads.Preload;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Supplier;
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
   * Puts an event to its limit, before any appender has had it. If this returns true, the event has
   * been counted and must be dropped.
   *
   * @param notices makes a writer of lines that go where the event would have
   */
  public final <L> boolean suppresses(
      Capture capture, L logger, E event, BiFunction<L, E, Consumer<String>> notices) {
    Verdict verdict = Verdict.PASSES;
    try {
      String format = format(event);
      if (!BridgedEvents.isMarked(format)) {
        formatIfLazy(event);
        verdict = capture.ask(logger(event), level(event), format, event, this);
      }
      if (verdict.needsLog()) {
        verdict.useLog(notices.apply(logger, event));
      }
    } catch (Throwable fault) {
      capture.failed(fault);
    }
    return verdict.isSuppressed();
  }

  /**
   * Counts an event, after the appenders have had it.
   *
   * @param written the most that one appender wrote for it, if this thread knows
   */
  public final void count(Capture capture, E event, Sizing sizing, long written) {
    try {
      if (capture.isEnabled()) {
        String format = format(event);
        if (!BridgedEvents.wasCounted(format)) {
          long bytes = sizing == Sizing.WRITTEN ? written : estimate(event, format, sizing);
          capture.count(logger(event), level(event), format, bytes, event, this);
        }
      }
    } catch (Throwable fault) {
      capture.failed(fault);
    }
  }

  /** Shows the capture an event on the caller's thread, which another thread will count. */
  public final void notice(Capture capture, E event) {
    try {
      capture.notice(logger(event), level(event), event, this);
    } catch (Throwable fault) {
      capture.failed(fault);
    }
  }

  /**
   * Shows the waiting tails what an appender has made of an event.
   *
   * @param output tells the appenders apart
   * @param written text, or its bytes in UTF-8
   * @param after what the appender writes after that
   */
  public final void tail(Capture capture, E event, Object output, Object written, String after) {
    try {
      Supplier<String> text = () -> Tails.startOf(written).concat(after);
      capture.tail(logger(event), level(event), event, this, output, text);
    } catch (Throwable fault) {
      capture.failed(fault);
    }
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
      Channel channel = Channel.CALLER_WRITES;
      if (added > 0 && !isFromThisThread(event)) {
        added = capture.backgroundWrites().beyondLargest(fingerprint, added);
        boolean isLate = System.currentTimeMillis() - timeMillis(event) > LATE_MILLIS;
        channel = isLate ? Channel.LATE_WRITES : Channel.BACKGROUND_WRITES;
      }
      if (added > 0) {
        capture.countWrite(channel, logger(event), level(event), added, event, this);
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

  /** Has a message make its text, if a limit needs that and no code would then run twice. */
  void formatIfLazy(E event) {}

  /** See {@link Arguments#addedBytes}. */
  long argumentBytes(E event) {
    return Arguments.addedBytes(arguments(event));
  }

  @Override
  public boolean hasArguments(E event) {
    @Nullable Object[] arguments = arguments(event);
    return arguments != null && arguments.length > 0;
  }

  @Override
  public CharSequence filledIn(E event, String format) {
    return Arguments.fill(format.isEmpty() ? "{}" : format, arguments(event));
  }

  /** Returns the size of the message and the stack trace. */
  private long estimate(E event, String format, Sizing sizing) {
    Throwable thrown = thrown(event);
    long trace = thrown == null ? 0 : Throwables.traceBytes(thrown);
    long added = format.isEmpty() ? Arguments.NEEDS_FORMATTING : argumentBytes(event);
    if (added == Arguments.NEEDS_FORMATTING) {
      String message = message(event, sizing);
      if (message != null) {
        return TextSize.utf8(message) + trace;
      }
      added = Arguments.addedBytesOfPlain(arguments(event));
    }
    return Math.max(0, TextSize.utf8(format) + added + trace);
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
