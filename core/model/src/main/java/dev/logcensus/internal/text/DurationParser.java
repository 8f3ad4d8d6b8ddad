package dev.logcensus.internal.text;

import java.time.Duration;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads a length of time as people type it: 30s, 1.5h, 2 days, 1h30m. */
public final class DurationParser {
  private static final Pattern AMOUNT =
      Pattern.compile(
          " ?((?:\\d{1,20}(?:\\.\\d{0,20})?|\\.\\d{1,20})(?:e[-+]?\\d{1,2})?) ?([a-z]+)");

  private static final double LONGEST_MILLIS = 1000 * 365.25 * 86_400_000;

  private DurationParser() {}

  /**
   * Empty unless the text is one or more numbers, each with a unit, of a thousand years at most.
   */
  public static Optional<Duration> parse(String typed) {
    String text = typed.strip().toLowerCase(Locale.ROOT);
    Matcher amount = AMOUNT.matcher(text);
    double millis = 0;
    int at = 0;
    do {
      if (!amount.region(at, text.length()).lookingAt()) {
        return Optional.empty();
      }
      millis += Double.parseDouble(amount.group(1)) * millisOf(amount.group(2));
      at = amount.end();
    } while (at < text.length());
    return millis <= LONGEST_MILLIS
        ? Optional.of(Duration.ofMillis(Math.round(millis)))
        : Optional.empty();
  }

  /** Returns NaN for an unknown unit, which fails every comparison. */
  private static double millisOf(String unit) {
    return switch (unit) {
      case "ms" -> 1;
      case "s", "sec", "secs", "second", "seconds" -> 1000;
      case "m", "min", "mins", "minute", "minutes" -> 60_000;
      case "h", "hr", "hrs", "hour", "hours" -> 3_600_000;
      case "d", "day", "days" -> 86_400_000;
      case "w", "week", "weeks" -> 604_800_000;
      default -> Double.NaN;
    };
  }
}
