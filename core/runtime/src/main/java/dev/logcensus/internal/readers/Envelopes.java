package dev.logcensus.internal.readers;

import dev.logcensus.internal.destination.Envelope;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Works out the envelope of an appender from its settings, for the libraries that we know. */
final class Envelopes {
  /** The brackets, the time in nanoseconds, and the quotes and commas around them and the line. */
  private static final int LOKI_ENTRY_BYTES = 27;

  private Envelopes() {}

  static Envelope of(Object appender) {
    if (isOpenTelemetry(appender)) {
      Object mapper = Fields.read(appender, "mapper");
      Predicate<String> mdc = keys(mapper, "mdcAttributes");
      // Logback's events have no thread id.
      int threadFields = appender.getClass().getName().contains(".logback.") ? 1 : 2;
      return Envelope.ofOtlp(
          Boolean.TRUE.equals(Fields.read(mapper, "captureExperimentalAttributes"))
              ? threadFields
              : 0,
          Boolean.TRUE.equals(Fields.read(mapper, "captureCodeAttributes")),
          mdc != null ? mdc : keys(mapper, "contextDataAttributes"),
          keys(mapper, "keyValuePairAttributes"));
    }
    return Fields.isA(appender.getClass(), "com.github.loki4j.logback.Loki4jAppender")
        ? ofLoki(
            Fields.read(appender, "structuredMetadataPattern") instanceof String pattern
                ? pattern
                : "")
        : Envelope.NONE;
  }

  static boolean isOpenTelemetry(Object appender) {
    String name = appender.getClass().getName();
    return name.startsWith("io.opentelemetry.") && name.endsWith(".OpenTelemetryAppender");
  }

  /** The pattern has a line {@code key=value} for each field, or {@code *=%%mdc} for many. */
  private static Envelope ofLoki(String pattern) {
    int fixed = LOKI_ENTRY_BYTES + (pattern.contains("=") ? ",{}".length() - 1 : 0);
    int loggers = 0;
    int threads = 0;
    for (String line : pattern.lines().toList()) {
      String[] field = line.split("=", 2);
      String value = field.length < 2 ? "%%" : field[1].strip();
      if (!value.startsWith("%%")) {
        boolean isLogger = value.matches("%(logger|lo|c)");
        boolean isThread = value.matches("%(thread|t)");
        loggers += isLogger ? 1 : 0;
        threads += isThread ? 1 : 0;
        // Any other value is taken to be as long as its pattern.
        fixed += Envelope.Format.LOKI.fieldBytes + field[0].strip().length();
        fixed += isLogger || isThread ? 0 : value.length();
      }
    }
    return new Envelope(
        Envelope.Format.LOKI,
        fixed,
        loggers,
        threads,
        pattern.contains("%%mdc") ? Envelope.ALL_KEYS : null,
        pattern.contains("%%kvp") ? Envelope.ALL_KEYS : null);
  }

  /** Reads a choice of keys. Null if it has none. */
  @SuppressWarnings("unchecked") // that is the field's type
  private static @Nullable Predicate<String> keys(@Nullable Object mapper, String field) {
    return Fields.read(mapper, field) instanceof Predicate<?> choice
        ? Envelope.weakly((Predicate<String>) choice)
        : null;
  }
}
