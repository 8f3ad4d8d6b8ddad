package dev.logcensus.cli.layout;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** The timestamp formats that are recognised without {@code --pattern}. */
final class KnownTimes {
  private static final String CLOCK = "HH:mm:ss[.S][,S][:S][ a][X][ X]";

  static final TimePattern ISO = new TimePattern("yyyy-MM-dd'T'" + CLOCK);
  static final TimePattern SYSLOG = new TimePattern("MMM d " + CLOCK);
  static final TimePattern EPOCH = new TimePattern("U[.S]");
  static final TimePattern MONTH_FIRST = new TimePattern("MM/dd/yyyy " + CLOCK);
  static final TimePattern DAY_FIRST = new TimePattern("dd/MM/yyyy " + CLOCK);

  /** The first that fits wins, so those that say more come first. */
  static final List<TimePattern> CALENDAR =
      List.of(
          ISO,
          new TimePattern("yyyy-MM-dd " + CLOCK),
          new TimePattern("yyyy/MM/dd " + CLOCK),
          new TimePattern("yyyy.MM.dd " + CLOCK),
          new TimePattern("yyyy-MM-dd-HH.mm.ss[.S]"),
          new TimePattern("yyyy-MM-dd_" + CLOCK),
          new TimePattern("yyyyMMdd-" + CLOCK),
          new TimePattern("yyyyMMdd " + CLOCK),
          new TimePattern("yyyyMMdd'T'HHmmss[.S][,S][X]"),
          new TimePattern("yyyyMMdd HHmmss[.S][,S]"),
          MONTH_FIRST,
          DAY_FIRST,
          new TimePattern("dd.MM.yyyy " + CLOCK),
          new TimePattern("dd-MM-yyyy " + CLOCK),
          new TimePattern("yy/MM/dd " + CLOCK),
          new TimePattern("yy-MM-dd " + CLOCK),
          new TimePattern("M/d/yy " + CLOCK),
          new TimePattern("yyMMdd HHmmss"),
          new TimePattern("yyMMdd " + CLOCK),
          new TimePattern("dd-MMM-yyyy " + CLOCK),
          new TimePattern("dd MMM yyyy " + CLOCK),
          new TimePattern("dd/MMM/yyyy:" + CLOCK),
          new TimePattern("dd/MMM/yyyy " + CLOCK),
          new TimePattern("MMM d, yyyy " + CLOCK),
          new TimePattern("MMM d yyyy " + CLOCK),
          new TimePattern("EEE MMM d " + CLOCK + "[ yyyy]"),
          new TimePattern("EEE, d MMM yyyy " + CLOCK),
          SYSLOG,
          new TimePattern("MM-dd " + CLOCK),
          new TimePattern("MM.dd " + CLOCK),
          new TimePattern("MM/dd " + CLOCK),
          new TimePattern(CLOCK));

  private KnownTimes() {}

  /** Returns the time that a field of a record begins with, in any known pattern. */
  static @Nullable Timestamp of(@Nullable String field) {
    if (field == null) {
      return null;
    }
    Timestamp time = EPOCH.match(field, 0);
    for (int i = 0; time == null && i < CALENDAR.size(); i++) {
      time = CALENDAR.get(i).match(field, 0);
    }
    return time;
  }
}
