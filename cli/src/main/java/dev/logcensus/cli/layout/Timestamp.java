package dev.logcensus.cli.layout;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.util.Arrays;

/**
 * A time in a line: its text, and where in that text each number stands. With those places, {@link
 * #read} gets the time of any line that has other digits there.
 */
public final class Timestamp {
  /** What {@link #read} returns for an impossible time. */
  public static final long NONE = Long.MIN_VALUE;

  /** How much a time says. Of a time without a year, the year is taken to be 2000, a leap year. */
  public enum TimeKind {
    ZONED,
    LOCAL,
    NO_YEAR,
    NO_DATE
  }

  /** The numbers of a time. */
  enum Unit {
    YEAR,
    MONTH,
    DAY,
    HOUR,
    MINUTE,
    SECOND,
    FRACTION,
    ZONE_HOURS,
    ZONE_MINUTES,
    EPOCH
  }

  private static final TimeKind[] KINDS = TimeKind.values();
  private static final int UNITS = Unit.values().length;
  private static final int SECOND = Unit.SECOND.ordinal();
  private static final int FRACTION = Unit.FRACTION.ordinal();
  private static final int[] MILLIS_IN_LAST_DIGIT = {0, 100, 10, 1};

  private final byte[] starts = new byte[UNITS];
  private final byte[] lengths = new byte[UNITS];
  String text = "";

  /** From 1 if the month is given by name, otherwise 0. */
  int namedMonth;

  /** 0 or 12 if the time says AM or PM, otherwise -1. */
  int halfDay = -1;

  /** 1 or -1 if the time has a zone, otherwise 0. */
  int zoneSign;

  int namedZoneMinutes;

  Timestamp() {}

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

  /** Returns the time of this text itself. */
  public long read() {
    return read(text.getBytes(ISO_8859_1), 0);
  }

  /** Reads a time like this one at {@code at}, as its milliseconds and its kind in one number. */
  public long read(byte[] line, int at) {
    int withinMinute = millisWithinMinute(line, at);
    if (has(Unit.EPOCH)) {
      int start = at + starts[Unit.EPOCH.ordinal()];
      long seconds = number(line, start, 5) * 100_000L + number(line, start + 5, 5);
      return pack(seconds * 1000 + withinMinute, TimeKind.ZONED);
    }
    int hour = get(Unit.HOUR, line, at);
    int minute = get(Unit.MINUTE, line, at);
    if (hour > 24 || minute > 59 || withinMinute >= 61_000) {
      return NONE;
    }
    hour = halfDay < 0 ? hour : hour % 12 + halfDay;
    long millis = (hour * 60L + minute) * 60_000 + withinMinute;
    return has(Unit.DAY) ? withDate(millis, line, at) : pack(millis, TimeKind.NO_DATE);
  }

  /** Returns the seconds and their fraction. Of a number since 1970, only the fraction. */
  public int millisWithinMinute(byte[] line, int at) {
    int fractionDigits = lengths[FRACTION] < 3 ? lengths[FRACTION] : 3;
    return number(line, at + starts[SECOND], lengths[SECOND]) * 1000
        + number(line, at + starts[FRACTION], fractionDigits)
            * MILLIS_IN_LAST_DIGIT[fractionDigits];
  }

  /** Whether a character of the text is a digit of the seconds or of their fraction. */
  public boolean isWithinMinute(int index) {
    return (index >= starts[SECOND] && index < starts[SECOND] + lengths[SECOND])
        || (index >= starts[FRACTION] && index < starts[FRACTION] + lengths[FRACTION]);
  }

  /** Whether two times differ in their digits alone. */
  public boolean hasSameForm(Timestamp other) {
    return text.length() == other.text.length()
        && Arrays.equals(starts, other.starts)
        && Arrays.equals(lengths, other.lengths)
        && namedMonth == other.namedMonth
        && halfDay == other.halfDay
        && zoneSign == other.zoneSign
        && namedZoneMinutes == other.namedZoneMinutes;
  }

  /** Moves a result of {@link #read}, and keeps its kind. */
  public static long plusMillis(long time, long millis) {
    return time + (millis << 2);
  }

  void place(Unit unit, int start, int length) {
    starts[unit.ordinal()] = (byte) start;
    lengths[unit.ordinal()] = (byte) length;
  }

  private long withDate(long millisOfDay, byte[] line, int at) {
    int month = namedMonth > 0 ? namedMonth : get(Unit.MONTH, line, at);
    int day = get(Unit.DAY, line, at);
    int year = get(Unit.YEAR, line, at);
    year += lengths[Unit.YEAR.ordinal()] == 4 ? 0 : 2000;
    if (month < 1 || month > 12 || day < 1 || day > 31 || year < 1970) {
      return NONE;
    }
    long millis = epochDay(year, month, day) * 86_400_000 + millisOfDay;
    if (!has(Unit.YEAR)) {
      return pack(millis, TimeKind.NO_YEAR);
    }
    if (zoneSign == 0) {
      return pack(millis, TimeKind.LOCAL);
    }
    int minutes = get(Unit.ZONE_HOURS, line, at) * 60 + get(Unit.ZONE_MINUTES, line, at);
    return pack(millis - 60_000L * zoneSign * (minutes + namedZoneMinutes), TimeKind.ZONED);
  }

  /**
   * Like {@code LocalDate.toEpochDay}, but without allocating. The arithmetic starts each year in
   * March.
   */
  private static long epochDay(int year, int month, int day) {
    int years = month > 2 ? year : year - 1;
    int dayOfYear = (153 * (month > 2 ? month - 3 : month + 9) + 2) / 5 + day - 1;
    return years * 365L + years / 4 - years / 100 + years / 400 + dayOfYear - 719_468;
  }

  private boolean has(Unit unit) {
    return lengths[unit.ordinal()] > 0;
  }

  private int get(Unit unit, byte[] line, int at) {
    return number(line, at + starts[unit.ordinal()], lengths[unit.ordinal()]);
  }

  private static int number(byte[] line, int start, int digits) {
    int value = 0;
    for (int i = start; i < start + digits; i++) {
      value = value * 10 + (line[i] & 0xF);
    }
    return value;
  }

  private static long pack(long millis, TimeKind kind) {
    return millis << 2 | kind.ordinal();
  }
}
