package dev.logcensus.internal.readers;

import dev.logcensus.internal.destination.Envelope;
import dev.logcensus.internal.text.TextSize;
import dev.logcensus.internal.text.TraceSize;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Estimates what an event adds to a destination, as far as its bytes cannot be seen. */
final class EventSizes {
  /** The ids of the trace and the span, and their flags, in a log record of OpenTelemetry. */
  private static final int SPAN_BYTES = 33;

  /** The keys of the fields in which such a record has an exception. */
  private static final int EXCEPTION_KEY_BYTES =
      "exception.type".length() + "exception.message".length() + "exception.stacktrace".length();

  /** Set while we format a message, so that an argument that logs itself cannot recurse. */
  private static final ThreadLocal<@Nullable Boolean> FORMATTING = new ThreadLocal<>();

  /** Says whether the application's code may be run to learn the size of a message. */
  enum Formatting {
    /** An argument's {@code toString} may affect what the appenders get. */
    NEVER,
    /** The destination formats the message too, so it is done once, and the event keeps it. */
    SHARED,
    /** There is no appender that could notice. */
    ALONE
  }

  private EventSizes() {}

  /** Returns the size of the message. Arguments that may not be formatted are left out. */
  static <E> long message(EventReader<E> reader, E event, Formatting formatting) {
    String format = reader.format(event);
    long added = format.isEmpty() ? Arguments.NEEDS_FORMATTING : reader.argumentBytes(event);
    if (added == Arguments.NEEDS_FORMATTING) {
      String message = formatted(reader, event, formatting);
      if (message != null) {
        return TextSize.utf8(message);
      }
      added = Arguments.addedBytesOfPlain(reader.arguments(event));
    }
    return Math.max(0, TextSize.utf8(format) + added);
  }

  /** Returns what an envelope adds to the message and the stack trace. */
  static <E> long around(Envelope envelope, EventReader<E> reader, E event) {
    long bytes = envelope.fixedBytes() + (long) envelope.loggers() * reader.logger(event).length();
    if (envelope.threads() > 0) {
      bytes += (long) envelope.threads() * reader.thread(event).length();
    }
    Envelope.Format format = envelope.format();
    if (envelope.mdcKeys() != null) {
      bytes += fields(format, envelope.mdcKeys(), reader.mdc(event));
    }
    if (envelope.pairKeys() != null) {
      bytes += fields(format, envelope.pairKeys(), reader.pairs(event));
    }
    if (format == Envelope.Format.OTLP) {
      // Another thread has only the id that OpenTelemetry has put into the MDC.
      boolean isInSpan =
          reader.isFromThisThread(event)
              ? OpenTelemetrySpans.traceId() != null
              : reader.context(event, OpenTelemetrySpans.TRACE_ID) != null;
      bytes += isInSpan ? SPAN_BYTES : 0;
      Throwable thrown = reader.attached(event);
      if (thrown != null) {
        bytes += 3L * format.fieldBytes + EXCEPTION_KEY_BYTES + Throwables.headingBytes(thrown);
      }
    }
    return bytes;
  }

  /** Returns the size of the stack trace in what a layout has made. */
  static long traceIn(@Nullable Object written, @Nullable String exception) {
    if (exception == null) {
      return 0;
    }
    return written instanceof byte[] bytes
        ? TraceSize.in(bytes, 0, bytes.length, exception)
        : written instanceof CharSequence text ? TraceSize.in(text, exception) : 0;
  }

  /** Returns how many backslashes a text gains inside a JSON string. */
  static long escapesIn(CharSequence text) {
    long escapes = 0;
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      escapes += c < ' ' || c == '"' || c == '\\' ? 1 : 0;
    }
    return escapes;
  }

  private static long fields(Envelope.Format format, Predicate<String> keys, Map<String, ?> all) {
    long bytes = 0;
    for (Map.Entry<String, ?> field : all.entrySet()) {
      if (field.getKey() != null && keys.test(field.getKey())) {
        bytes +=
            format.fieldBytes + field.getKey().length() + Arguments.guessBytes(field.getValue());
      }
    }
    return bytes;
  }

  private static <E> @Nullable String formatted(
      EventReader<E> reader, E event, Formatting formatting) {
    String finished = reader.finishedMessage(event);
    if (finished != null || formatting == Formatting.NEVER || FORMATTING.get() != null) {
      return finished;
    }
    FORMATTING.set(true);
    try {
      return formatting == Formatting.SHARED
          ? reader.formatAndKeep(event)
          : reader.formatMessage(event);
    } catch (Throwable fromApplication) {
      return null;
    } finally {
      FORMATTING.set(null);
    }
  }
}
