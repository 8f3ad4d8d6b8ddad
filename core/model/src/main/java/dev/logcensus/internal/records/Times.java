package dev.logcensus.internal.records;

import java.time.DateTimeException;
import java.time.OffsetDateTime;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Parses the timestamps of log records, to the second. Not thread-safe. */
public final class Times {
  private static final int SECONDS_END = "2027-01-01T00:00:00".length();
  private static final int MAX_LENGTH = 40;

  /** The year 2001. A smaller number is more likely a duration, or the time since a boot. */
  private static final double MIN_SECONDS = 1e9;

  /** In seconds this is the year 5138, in milliseconds 1973: a larger number has a finer unit. */
  private static final double MAX_SECONDS = 1e11;

  private static final DateTimeFormatter ISO =
      new DateTimeFormatterBuilder()
          .parseCaseInsensitive()
          .append(DateTimeFormatter.ISO_LOCAL_DATE_TIME)
          .appendPattern("[ ][XXX][XX][X]")
          .toFormatter(Locale.ROOT);

  // The last timestamp is cached, because neighbouring records mostly share their second and
  // parsing one costs more than all the rest.
  private String last = "";
  private int lastZoneAt;
  private long lastMillis = -1;

  /**
   * Parses ISO 8601 with a zone, or seconds, milliseconds, microseconds or nanoseconds since 1970.
   *
   * @param otherwise the result for any other text, such as a syslog time, which has no year and no
   *     zone
   */
  public long millis(@Nullable String text, long otherwise) {
    if (text == null || text.length() > MAX_LENGTH) {
      return otherwise;
    }
    long millis = text.length() > SECONDS_END && text.charAt(4) == '-' ? iso(text) : epoch(text);
    return millis < 0 ? otherwise : millis;
  }

  private long iso(String text) {
    int zoneAt = SECONDS_END;
    while (zoneAt < text.length()
        && (Character.isDigit(text.charAt(zoneAt)) || ".,".indexOf(text.charAt(zoneAt)) >= 0)) {
      zoneAt++;
    }
    int zoneLength = text.length() - zoneAt;
    if (!text.regionMatches(0, last, 0, SECONDS_END)
        || zoneLength != last.length() - lastZoneAt
        || !text.regionMatches(zoneAt, last, lastZoneAt, zoneLength)) {
      last = text;
      lastZoneAt = zoneAt;
      String whole = text.substring(0, SECONDS_END).replace(' ', 'T') + text.substring(zoneAt);
      try {
        lastMillis = OffsetDateTime.parse(whole, ISO).toEpochSecond() * 1000;
      } catch (DateTimeException noTime) {
        lastMillis = -1;
      }
    }
    return lastMillis;
  }

  private static long epoch(String text) {
    if (text.isEmpty() || !Character.isDigit(text.charAt(0))) {
      return -1;
    }
    try {
      double seconds = Double.parseDouble(text);
      for (int unit = 0; unit < 3 && seconds >= MAX_SECONDS; unit++) {
        seconds /= 1000;
      }
      return seconds >= MIN_SECONDS && seconds < MAX_SECONDS ? ((long) seconds) * 1000 : -1;
    } catch (NumberFormatException noTime) {
      return -1;
    }
  }
}
