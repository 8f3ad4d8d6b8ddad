package dev.logcensus.internal.time;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** The timestamp formats that are recognised without being told. */
public final class KnownTimes {
  private static final String CLOCK = "HH:mm:ss[.S][,S][:S][ a][X][ X]";

  public static final TimeFormat ISO = new TimeFormat("yyyy-MM-dd'T'" + CLOCK);
  public static final TimeFormat SYSLOG = new TimeFormat("MMM d " + CLOCK);
  public static final TimeFormat EPOCH = new TimeFormat("U[.S]");
  public static final TimeFormat MONTH_FIRST = new TimeFormat("MM/dd/yyyy " + CLOCK);
  public static final TimeFormat DAY_FIRST = new TimeFormat("dd/MM/yyyy " + CLOCK);

  /** The first that fits wins, so those that say more come first. */
  public static final List<TimeFormat> CALENDAR =
      List.of(
          ISO,
          new TimeFormat("yyyy-MM-dd " + CLOCK),
          new TimeFormat("yyyy/MM/dd " + CLOCK),
          new TimeFormat("yyyy.MM.dd " + CLOCK),
          new TimeFormat("yyyy-MM-dd-HH.mm.ss[.S]"),
          new TimeFormat("yyyy-MM-dd_" + CLOCK),
          new TimeFormat("yyyyMMdd-" + CLOCK),
          new TimeFormat("yyyyMMdd " + CLOCK),
          new TimeFormat("yyyyMMdd'T'HHmmss[.S][,S][X]"),
          new TimeFormat("yyyyMMdd HHmmss[.S][,S]"),
          MONTH_FIRST,
          DAY_FIRST,
          new TimeFormat("dd.MM.yyyy " + CLOCK),
          new TimeFormat("dd-MM-yyyy " + CLOCK),
          new TimeFormat("yy/MM/dd " + CLOCK),
          new TimeFormat("yy-MM-dd " + CLOCK),
          new TimeFormat("M/d/yy " + CLOCK),
          new TimeFormat("M/d/yy, " + CLOCK),
          new TimeFormat("yyMMdd HHmmss"),
          new TimeFormat("yyMMdd " + CLOCK),
          new TimeFormat("dd-MMM-yyyy " + CLOCK),
          new TimeFormat("dd MMM yyyy " + CLOCK),
          new TimeFormat("ddMMMyyyy " + CLOCK),
          new TimeFormat("dd/MMM/yyyy:" + CLOCK),
          new TimeFormat("dd/MMM/yyyy " + CLOCK),
          new TimeFormat("MMM d, yyyy " + CLOCK),
          new TimeFormat("MMM d, yyyy @ " + CLOCK),
          new TimeFormat("MMM d, yyyy, " + CLOCK),
          new TimeFormat("M/d/yyyy, " + CLOCK),
          new TimeFormat("EEE yyyy-MM-dd " + CLOCK),
          new TimeFormat("MMM d yyyy " + CLOCK),
          new TimeFormat("EEE MMM d " + CLOCK + "[ yyyy]"),
          new TimeFormat("EEE, d MMM yyyy " + CLOCK),
          SYSLOG,
          new TimeFormat("MM-dd " + CLOCK),
          new TimeFormat("MM.dd " + CLOCK),
          new TimeFormat("MM/dd " + CLOCK),
          new TimeFormat(CLOCK));

  private KnownTimes() {}

  /** Returns the time that a field of a record begins with, in any known format. */
  public static @Nullable Timestamp of(@Nullable String field) {
    return field == null ? null : at(field, 0);
  }

  /** Returns the instant that a field gives, or {@code otherwise} if it lacks a year or a zone. */
  public static long millis(@Nullable String field, long otherwise) {
    Timestamp time = of(field);
    long read = time == null ? Timestamp.NONE : time.read();
    return read != Timestamp.NONE && Timestamp.kindOf(read) == Timestamp.TimeKind.ZONED
        ? Timestamp.millisOf(read)
        : otherwise;
  }

  /** Returns the time that begins here, in the first format that makes sense of it if any does. */
  public static @Nullable Timestamp at(String line, int start) {
    Timestamp time = EPOCH.match(line, start);
    for (int i = 0; (time == null || time.read() == Timestamp.NONE) && i < CALENDAR.size(); i++) {
      Timestamp other = CALENDAR.get(i).match(line, start);
      time = other == null ? time : other;
    }
    return time;
  }
}
