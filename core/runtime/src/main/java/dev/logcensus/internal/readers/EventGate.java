package dev.logcensus.internal.readers;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.logcensus.internal.limit.Limiter;
import dev.logcensus.internal.limit.Tails;
import dev.logcensus.internal.limit.Verdict;
import java.util.Objects;
import java.util.function.BiFunction;
import java.util.function.Consumer;

/**
 * Checks finished events against rate limits, and passes written ones to any waiting {@code tail}.
 */
public final class EventGate {
  private EventGate() {}

  /**
   * The last check before the appenders. If it returns true, the event has been counted and must be
   * dropped. Never throws.
   *
   * @param logs makes a writer of lines that go where the event would have
   */
  public static <L, E> boolean suppresses(
      Limiter limiter,
      EventReader<E> reader,
      L logger,
      E event,
      BiFunction<L, E, Consumer<String>> logs) {
    Verdict verdict = Verdict.PASSES;
    try {
      String format = Objects.requireNonNullElse(reader.format(event), "");
      Throwable thrown = reader.thrown(event);
      // An event that came over a network has only the description of its exception.
      if ((thrown != null || reader.exception(event) == null) && !BridgedEvents.isMarked(format)) {
        verdict =
            limiter.decide(
                true, reader.logger(event), reader.level(event), format, thrown, event, reader);
      }
      if (verdict.needsLog()) {
        verdict.useLog(logs.apply(logger, event));
      }
    } catch (Throwable fault) {
      limiter.failed(fault);
    }
    return verdict.isSuppressed();
  }

  /**
   * Shows the tails what an appender has made of an event. The caller catches what this throws.
   *
   * @param written text, or its bytes in UTF-8
   * @param after what the appender writes after that
   */
  public static <E> void offer(
      Tails tails, EventReader<E> reader, E event, Object output, Object written, String after) {
    tails.offer(
        reader.logger(event),
        reader.level(event),
        Objects.requireNonNullElse(reader.format(event), ""),
        reader.exception(event),
        event,
        reader,
        output,
        () -> startOf(written).concat(after));
  }

  /** Copies only a little more than a tail keeps, since an event may have megabytes. */
  private static String startOf(Object written) {
    if (written instanceof byte[] bytes) {
      return new String(bytes, 0, Math.min(bytes.length, Tails.MOST_BYTES), UTF_8);
    }
    CharSequence text = (CharSequence) written;
    return text.subSequence(0, Math.min(text.length(), Tails.MOST_CHARS + 1)).toString();
  }
}
