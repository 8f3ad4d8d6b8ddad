package dev.logcensus.internal.readers;

import dev.logcensus.internal.capture.Capture;
import dev.logcensus.internal.capture.EventDetails;
import dev.logcensus.internal.destination.Destination;
import dev.logcensus.internal.destination.Envelope;
import dev.logcensus.internal.destination.Writes;
import dev.logcensus.internal.limit.Tails;
import dev.logcensus.internal.limit.TraceOmitted;
import dev.logcensus.internal.limit.Verdict;
import dev.logcensus.internal.readers.EventSizes.Formatting;
import dev.logcensus.internal.statement.Level;
import dev.logcensus.internal.threads.Preload;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Passes one framework's events to the capture. A subclass says where that framework keeps the
 * parts of an event. Reading changes nothing in the event and formats nothing, so the application
 * writes what it would write without us. The public methods never throw.
 */
public abstract class EventReader<E> implements EventDetails<E> {
  /** For a write that is counted by itself. */
  private static final ThreadLocal<long[]> SINGLE_WRITE = ThreadLocal.withInitial(Writes::create);

  static {
    Preload.classes(
        BridgedEvents.class,
        Throwables.class,
        Arguments.class,
        EventSizes.class,
        EventSizes.Formatting.class,
        OpenTelemetrySpans.class,
        Routes.class);
    // This loads what the first stack trace would.
    EventSizes.traceIn(new byte[0], "");
  }

  EventReader() {}

  /**
   * Puts an event to its limits, before any appender has had it. Returns the event to go on with,
   * which may be a copy if its trace is left out; or null if it has been counted and must be
   * dropped.
   *
   * @param notices makes a writer of lines that go where the event would have
   */
  public final <L> @Nullable E limit(
      Capture capture, L logger, E event, BiFunction<L, E, Consumer<String>> notices) {
    E passed = event;
    try {
      String format = format(event);
      if (BridgedEvents.isMarked(format)) {
        return event;
      }
      formatIfLazy(event);
      Verdict verdict = capture.ask(logger(event), level(event), format, event, this);
      passed = verdict.isSuppressed() ? null : event;
      if (verdict.needsLog()) {
        verdict.useLog(notices.apply(logger, event));
      }
      TraceOmitted note = verdict.note();
      Destination unstoppable = passed == null ? capture.destinations().unstoppable() : null;
      if (note != null) {
        passed = withNote(event, note);
      } else if (unstoppable != null) {
        estimate(capture, event, unstoppable, null, formattingFor(unstoppable));
      }
    } catch (Throwable fault) {
      capture.failed(fault);
    }
    return passed;
  }

  /**
   * Counts an event, after the appenders have had it. Returns false if it has come over a bridge,
   * and is counted on the near side of that.
   *
   * @param writes what this thread saw being written for it. The estimates are added to these
   */
  public final boolean count(Capture capture, E event, long[] writes, Routes routes) {
    try {
      if (capture.isEnabled()) {
        if (!routes.estimateNothing()) {
          addEstimates(capture, event, writes, routes);
        }
        String format = format(event);
        if (BridgedEvents.wasCounted(format)) {
          return false;
        }
        capture.count(logger(event), level(event), format, writes, event, this);
      }
    } catch (Throwable fault) {
      capture.failed(fault);
    }
    return true;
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
   * Takes what a destination's layout has made of an event.
   *
   * @param written the text or its bytes. It is needed only for a tail, or a stack trace
   * @param isBeforeCount whether this thread seems yet to count the event
   * @param held the event's writes, if that is sure
   */
  public final void wrote(
      Capture capture,
      E event,
      Destination destination,
      @Nullable Object written,
      long bytes,
      boolean isBeforeCount,
      long @Nullable [] held) {
    try {
      if (written != null
          && capture.tails().isActive()
          && capture.destinations().isShown(destination)) {
        capture.tail(
            logger(event), level(event), event, this, destination, () -> Tails.startOf(written));
      }
      if (destination.hasEstimates()) {
        long millis = timeMillis(event);
        destination.measureAfter(isBeforeCount ? millis - 1 : System.currentTimeMillis());
        if (destination.estimates(millis)) {
          return;
        }
      }
      Envelope envelope = destination.nature().envelope();
      long around = 0;
      if (envelope.format() != Envelope.Format.PLAIN) {
        around = EventSizes.around(envelope, this, event);
        around += written instanceof CharSequence text ? EventSizes.escapesIn(text) : 0;
      }
      long trace =
          isTraceOmitted(event)
              ? 0
              : Math.min(bytes, EventSizes.traceIn(written, exception(event)));
      // An appender that is attached twice writes twice, and the log has both.
      boolean isRepeat = held != null && Writes.has(held, destination) && hasNamedAppenders();
      note(capture, event, destination, isRepeat ? null : held, bytes + around, trace);
    } catch (Throwable fault) {
      capture.failed(fault);
    }
  }

  /** Whether {@link #wrote} needs the text of an event, and not only its size. */
  public final boolean needsText(Capture capture, E event) {
    return capture.tails().isActive() || (exception(event) != null && !isTraceOmitted(event));
  }

  /**
   * Returns a cheap hash that is the same for an event and its copies, unless they have another
   * level.
   */
  public final long key(E event) {
    return (timeMillis(event) * 8 + level(event).ordinal()) * 0x9e3779b97f4a7c15L
        + logger(event).hashCode();
  }

  /** Whether an event may be what a rewriting appender has made of another. */
  public final boolean isCopy(E event, E other) {
    return timeMillis(event) == timeMillis(other) && logger(event).equals(logger(other));
  }

  abstract String logger(E event);

  abstract Level level(E event);

  abstract long timeMillis(E event);

  /** Returns the event, or else a copy of it, with the note in place of its exception. */
  abstract E withNote(E event, TraceOmitted note);

  /**
   * Returns what has yet to be put into the format string; with no format string, the message
   * object.
   */
  abstract @Nullable Object @Nullable [] arguments(E event);

  /** Formats the message, which may run the application's code. */
  abstract @Nullable String formatMessage(E event);

  /** The same, by the getter whose result the event keeps. Null if it has none. */
  @Nullable String formatAndKeep(E event) {
    return null;
  }

  /** False if appenders go by their class, so that several may share a destination. */
  boolean hasNamedAppenders() {
    return true;
  }

  String thread(E event) {
    return Thread.currentThread().getName();
  }

  Map<String, ?> mdc(E event) {
    return Map.of();
  }

  /** Returns the event's key-value pairs. */
  Map<String, ?> pairs(E event) {
    return Map.of();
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
  public @Nullable String lateContext(E event, String key) {
    return isFromThisThread(event) ? OpenTelemetrySpans.valueOf(key) : null;
  }

  @Override
  public CharSequence filledIn(E event, String format) {
    return Arguments.fill(format.isEmpty() ? "{}" : format, arguments(event));
  }

  private void addEstimates(Capture capture, E event, long[] writes, Routes routes) {
    for (Routes.Route route : routes.routes) {
      Destination destination = route.destination();
      if (destination.estimates(timeMillis(event)) && route.takes(logger(event), level(event))) {
        estimate(capture, event, destination, writes, formattingFor(destination));
      }
    }
    if (routes.destinations().isEmpty() && Writes.count(writes) == 0) {
      var formatting = routes.hasAppenders ? Formatting.NEVER : Formatting.ALONE;
      estimate(capture, event, capture.destinations().nowhere, writes, formatting);
    }
  }

  private void estimate(
      Capture capture,
      E event,
      Destination destination,
      long @Nullable [] held,
      Formatting formatting) {
    long seen = held == null ? 0 : Writes.messageBytes(held);
    // OpenTelemetry's agent has had the whole trace, if no limit can stop it.
    boolean isWhole =
        !isTraceOmitted(event) || destination.equals(capture.destinations().unstoppable());
    Throwable thrown = isWhole ? thrown(event) : attached(event);
    long trace = thrown == null ? 0 : Throwables.traceBytes(thrown);
    Destination.Nature nature = destination.nature();
    long bytes =
        (seen > 0 ? seen : EventSizes.message(this, event, formatting))
            + trace
            + EventSizes.around(nature.envelope(), this, event)
            + (nature.hasLayout() && !nature.isSeen()
                ? EventSizes.around(Envelope.LINE, this, event)
                : 0);
    note(capture, event, destination, held, bytes, isWhole ? trace : 0);
  }

  private void note(
      Capture capture,
      E event,
      Destination destination,
      long @Nullable [] held,
      long bytes,
      long trace) {
    if (held == null || !Writes.add(held, destination, bytes, trace)) {
      long[] single = SINGLE_WRITE.get();
      Writes.clear(single);
      Writes.add(single, destination, bytes, trace);
      capture.countWrites(logger(event), level(event), single, event, this);
    }
  }

  /** The libraries whose envelopes we know are also known to format each message. */
  private static Formatting formattingFor(Destination destination) {
    return destination.nature().envelope().format() == Envelope.Format.PLAIN
        ? Formatting.NEVER
        : Formatting.SHARED;
  }
}
