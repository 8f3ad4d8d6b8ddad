package dev.logcensus.internal.time;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

/**
 * A time in a line: its text, its value, and where in the text its seconds stand. With those
 * places, another time of the same minute can be read without parsing it.
 */
public final class Timestamp {
  /** What {@link #read} returns for an impossible time. */
  public static final long NONE = Long.MIN_VALUE;

  /** How much a time says, the most first. A missing year is taken to be 2000, a leap year. */
  public enum TimeKind {
    ZONED,
    LOCAL,
    NO_YEAR,
    NO_DATE
  }

  /** A stretch of the text. */
  record Span(int start, int length) {
    static final Span EMPTY = new Span(0, 0);

    boolean covers(int index) {
      return index >= start && index < start + length;
    }
  }

  private static final TimeKind[] KINDS = TimeKind.values();
  private static final int[] MILLIS_IN_LAST_DIGIT = {0, 100, 10, 1};
  private static final int LONGEST_MINUTE_MILLIS = 61_000;

  private final TimeFormat format;
  private final String text;
  private final long minute;
  private final Span seconds;
  private final Span fraction;
  private final Span zone;

  /** Takes the time less its seconds and their fraction, as {@link #pack} gives it, or NONE. */
  Timestamp(TimeFormat format, String text, long minute, Span seconds, Span fraction, Span zone) {
    this.format = format;
    this.text = text;
    this.minute = minute;
    this.seconds = seconds;
    this.fraction = fraction;
    this.zone = zone;
  }

  public TimeFormat format() {
    return format;
  }

  public String text() {
    return text;
  }

  /**
   * Returns the milliseconds since 1970 in a result of {@link #read}, taking a local time as UTC.
   */
  public static long millisOf(long time) {
    return time >> 2;
  }

  public static TimeKind kindOf(long time) {
    return KINDS[(int) time & 3];
  }

  /** Returns the milliseconds and the kind of this time, in one number. */
  public long read() {
    return readInSameMinute(text.getBytes(ISO_8859_1), 0);
  }

  /** Reads a time at {@code at} whose text differs from this one only {@link #isWithinMinute}. */
  public long readInSameMinute(byte[] line, int at) {
    int fractionDigits = Math.min(fraction.length, 3);
    long millis =
        number(line, at + seconds.start, seconds.length) * 1000L
            + (long) number(line, at + fraction.start, fractionDigits)
                * MILLIS_IN_LAST_DIGIT[fractionDigits];
    return minute == NONE || millis >= LONGEST_MINUTE_MILLIS ? NONE : minute + (millis << 2);
  }

  /** Whether a character of the text is a digit of the seconds or of their fraction. */
  public boolean isWithinMinute(int index) {
    return seconds.covers(index) || fraction.covers(index);
  }

  /** Whether a character of the text belongs to the zone, which other digits may make none. */
  public boolean isInZone(int index) {
    return zone.covers(index);
  }

  /** Whether two times have their parts in the same places. */
  public boolean hasSameForm(Timestamp other) {
    return format.equals(other.format)
        && text.length() == other.text.length()
        && seconds.start == other.seconds.start
        && seconds.length == other.seconds.length
        && fraction.start == other.fraction.start
        && fraction.length == other.fraction.length;
  }

  static long pack(long millis, TimeKind kind) {
    return millis << 2 | kind.ordinal();
  }

  private static int number(byte[] line, int start, int digits) {
    int value = 0;
    for (int i = start; i < start + digits; i++) {
      value = value * 10 + (line[i] & 0xF);
    }
    return value;
  }
}
