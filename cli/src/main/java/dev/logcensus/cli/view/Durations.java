package dev.logcensus.cli.view;

import java.time.Duration;

/** Formats lengths of time for people to read. */
public final class Durations {
  private Durations() {}

  /** Returns the two largest units, such as "3h 20m". */
  public static String brief(long seconds) {
    Duration time = Duration.ofSeconds(Math.max(0, seconds));
    if (time.toDays() > 0) {
      return time.toDays() + "d " + time.toHoursPart() + "h";
    }
    if (time.toHours() > 0) {
      return time.toHours() + "h " + time.toMinutesPart() + "m";
    }
    return (time.toMinutes() > 0 ? time.toMinutes() + "m " : "") + time.toSecondsPart() + "s";
  }
}
