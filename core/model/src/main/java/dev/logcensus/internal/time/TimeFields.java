package dev.logcensus.internal.time;

import dev.logcensus.internal.time.Timestamp.Span;
import dev.logcensus.internal.time.Timestamp.TimeKind;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.time.temporal.ChronoField;
import java.time.temporal.TemporalAccessor;
import org.jspecify.annotations.Nullable;

/** Collects what the steps of a {@link TimeFormat} find in one time. */
final class TimeFields {
  private static final int ABSENT = -1;
  private static final int LEAP_YEAR = 2000;

  /** Where the time begins in its line. The spans count from there. */
  final int start;

  Span seconds = Span.EMPTY;
  Span fraction = Span.EMPTY;
  Span zone = Span.EMPTY;
  @Nullable ZoneOffset offset;
  long epochMillis = ABSENT;

  private int year = ABSENT;
  private int month = ABSENT;
  private int day = ABSENT;
  private int hour;
  private int minute;
  private int halfDay = ABSENT;

  TimeFields(int start) {
    this.start = start;
  }

  Span span(int from, int to) {
    return new Span(from - start, to - from);
  }

  void add(TemporalAccessor parsed) {
    year = get(parsed, ChronoField.YEAR, year);
    month = get(parsed, ChronoField.MONTH_OF_YEAR, month);
    day = get(parsed, ChronoField.DAY_OF_MONTH, day);
    hour = get(parsed, ChronoField.HOUR_OF_DAY, hour);
    minute = get(parsed, ChronoField.MINUTE_OF_HOUR, minute);
    halfDay = get(parsed, ChronoField.AMPM_OF_DAY, halfDay);
  }

  /** Returns the time less its seconds, as {@link Timestamp#read} would. */
  long minute() {
    if (epochMillis != ABSENT) {
      return Timestamp.pack(epochMillis, TimeKind.ZONED);
    }
    if (hour > 24 || minute > 59 || (year != ABSENT && year < LocalDate.EPOCH.getYear())) {
      return Timestamp.NONE;
    }
    int hours = halfDay == ABSENT ? hour : hour % 12 + 12 * halfDay;
    long millis = (hours * 60L + minute) * 60_000;
    if (day == ABSENT) {
      return Timestamp.pack(millis, TimeKind.NO_DATE);
    }
    try {
      millis +=
          LocalDate.of(year == ABSENT ? LEAP_YEAR : year, month, day).toEpochDay() * 86_400_000;
    } catch (DateTimeException noSuchDay) {
      return Timestamp.NONE;
    }
    if (year == ABSENT) {
      return Timestamp.pack(millis, TimeKind.NO_YEAR);
    }
    return offset == null
        ? Timestamp.pack(millis, TimeKind.LOCAL)
        : Timestamp.pack(millis - 1000L * offset.getTotalSeconds(), TimeKind.ZONED);
  }

  private static int get(TemporalAccessor parsed, ChronoField field, int otherwise) {
    return parsed.isSupported(field) ? (int) parsed.getLong(field) : otherwise;
  }
}
