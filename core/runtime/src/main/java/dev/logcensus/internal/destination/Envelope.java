package dev.logcensus.internal.destination;

import java.lang.ref.WeakReference;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * What a destination's format adds to the text of each event.
 *
 * @param fixedBytes what is the same for every event
 * @param loggers how often it repeats the logger's name
 * @param threads how often it repeats the thread's name
 * @param mdcKeys picks the entries of the MDC that it takes along, if it takes any
 * @param pairKeys the same for key-value pairs
 */
public record Envelope(
    Format format,
    int fixedBytes,
    int loggers,
    int threads,
    @Nullable Predicate<String> mdcKeys,
    @Nullable Predicate<String> pairKeys) {

  /** For a destination that sends the text as it is. */
  public static final Envelope NONE = new Envelope(Format.PLAIN, 0, 0, 0, null, null);

  /** The time, level, thread and logger that a layout usually puts before the message. */
  public static final Envelope LINE = new Envelope(Format.PLAIN, 38, 1, 1, null, null);

  public static final Predicate<String> ALL_KEYS = key -> true;

  public enum Format {
    PLAIN(0),
    /**
     * Protocol buffers, where a field is three messages and a key, each with a tag and a length.
     */
    OTLP(8),
    /** JSON, where a field has four quotes, a colon and a comma. */
    LOKI(6);

    /** The bytes around the key and the value of a field. */
    public final int fieldBytes;

    Format(int fieldBytes) {
      this.fieldBytes = fieldBytes;
    }
  }

  /**
   * Returns the envelope of a log record of OpenTelemetry. It always has two times, the level as
   * number and text, and a share of its batch's heading.
   *
   * @param threadFields 1 if it has the thread's name, and 2 if also its id
   * @param hasCode whether it has the file, class, method and line of the call
   */
  public static Envelope ofOtlp(
      int threadFields,
      boolean hasCode,
      @Nullable Predicate<String> mdcKeys,
      @Nullable Predicate<String> pairKeys) {
    int fixed = 33 + 18 * threadFields + (hasCode ? 110 : 0);
    // The class of the call is usually the one that the logger is named after.
    return new Envelope(
        Format.OTLP, fixed, hasCode ? 1 : 0, Math.min(1, threadFields), mdcKeys, pairKeys);
  }

  /** Returns the same choice of keys, without keeping the application that made it alive. */
  public static Predicate<String> weakly(Predicate<String> keys) {
    WeakReference<Predicate<String>> reference = new WeakReference<>(keys);
    return key -> {
      Predicate<String> kept = reference.get();
      return kept != null && kept.test(key);
    };
  }
}
