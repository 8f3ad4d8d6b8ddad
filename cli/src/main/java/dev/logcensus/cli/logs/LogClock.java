package dev.logcensus.cli.logs;

import dev.logcensus.internal.time.Timestamp;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import org.jspecify.annotations.Nullable;

/**
 * Turns the times of one log, in their order, into instants. A time without a zone is local.
 *
 * <p>Times without a year or a date move on to the next one whenever they start again, and the last
 * event belongs in the latest year or day before the log's last change. How many of those a log
 * spans is known only at its end. So the clock assumes one, which is nearly always right, and tells
 * afterwards how much too late its times were.
 */
final class LogClock {
  private static final long MINUTE = 60_000;

  /** No zone changes its offset within a quarter of an hour. */
  private static final long STRETCH = 15 * MINUTE;

  /** A log may grow while it is read, and its writer's clock may be a little ahead. */
  private static final long SLACK = 15 * MINUTE;

  private final ZoneId zone;
  private final int periodsBack;

  /** Days or years, if the times rest on a guess of the first one's; otherwise null. */
  private @Nullable ChronoUnit guessed;

  private long modifiedMillis;
  private @Nullable LocalDateTime previous;

  /** Within this stretch, a time of this kind only needs the shift added. */
  private long stretchStart = Long.MAX_VALUE;

  private Timestamp.@Nullable TimeKind stretchKind;
  private long shift;

  /** Takes the {@link #periodsLate} of an earlier reading as {@code periodsBack}, or else 0. */
  LogClock(ZoneId zone, long modifiedMillis, int periodsBack) {
    this.zone = zone;
    this.periodsBack = periodsBack;
    this.modifiedMillis = modifiedMillis;
  }

  /** Takes a result of {@link Timestamp#read} other than {@code NONE}. */
  long millisOf(long time) {
    long written = Timestamp.millisOf(time);
    Timestamp.TimeKind kind = Timestamp.kindOf(time);
    if (kind == Timestamp.TimeKind.ZONED) {
      return written < 0 ? 0 : written;
    }
    if (written < stretchStart || written >= stretchStart + STRETCH || kind != stretchKind) {
      stretchStart = written - written % STRETCH;
      if (previous == null && kind != Timestamp.TimeKind.LOCAL) {
        guessed = kind == Timestamp.TimeKind.NO_DATE ? ChronoUnit.DAYS : ChronoUnit.YEARS;
      } else if (kind != stretchKind) {
        guessed = null;
      }
      stretchKind = kind;
      LocalDateTime local =
          complete(LocalDateTime.ofEpochSecond(stretchStart / 1000, 0, ZoneOffset.UTC), kind);
      previous = local;
      shift = local.atZone(zone).toInstant().toEpochMilli() - stretchStart;
    }
    // A device without a clock logs the first hours of 1970, and a snapshot holds nothing earlier.
    return written + shift < 0 ? 0 : written + shift;
  }

  void changedAt(long millis) {
    modifiedMillis = millis;
  }

  /** Returns by how many days or years the times so far were too late. */
  int periodsLate() {
    int periods = 0;
    while (previous != null
        && guessed != null
        && previous.minus(periods, guessed).isAfter(latest(guessed))) {
      periods++;
    }
    return periods;
  }

  /** Returns {@link #periodsLate} as the time by which the last event was too late. */
  long millisLate() {
    if (previous == null || guessed == null) {
      return 0;
    }
    LocalDateTime right = previous.minus(periodsLate(), guessed);
    return Duration.between(right.atZone(zone), previous.atZone(zone)).toMillis();
  }

  /** Returns the latest time that an event can have. */
  private LocalDateTime latest(ChronoUnit unknown) {
    LocalDateTime modified =
        LocalDateTime.ofInstant(Instant.ofEpochMilli(modifiedMillis + SLACK), zone);
    // The writer's zone may be up to a day ahead of this one.
    return unknown == ChronoUnit.YEARS ? modified.plusDays(1) : modified;
  }

  private LocalDateTime complete(LocalDateTime written, Timestamp.TimeKind kind) {
    if (kind == Timestamp.TimeKind.LOCAL) {
      return written;
    }

    if (kind == Timestamp.TimeKind.NO_DATE) {
      LocalDateTime after =
          previous == null
              ? latest(ChronoUnit.DAYS).minusDays(1L + periodsBack)
              : previous.minusHours(2);
      LocalDateTime sameDay = after.with(written.toLocalTime());
      return sameDay.isAfter(after) ? sameDay : sameDay.plusDays(1);
    }
    LocalDateTime after =
        previous == null
            ? latest(ChronoUnit.YEARS).minusYears(1L + periodsBack)
            : previous.minusMonths(6);
    LocalDateTime sameYear = written.withYear(after.getYear());
    return sameYear.isAfter(after) ? sameYear : written.withYear(after.getYear() + 1);
  }
}
