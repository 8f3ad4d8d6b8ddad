package dev.logcensus.cli.logs;

import dev.logcensus.cli.layout.Timestamp;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import org.jspecify.annotations.Nullable;

/**
 * Turns the times of one log, in their order, into instants. A time without a zone is local. A time
 * without a year or a date gets the last one that puts the first event before the file's last
 * change, and moves on to the next when the times start again.
 */
final class LogClock {
  private static final long MINUTE = 60_000;

  /** No zone changes its offset within a quarter of an hour. */
  private static final long STRETCH = 15 * MINUTE;

  private final ZoneId zone;
  private final long modifiedMillis;
  private @Nullable LocalDateTime previous;

  /** Within this stretch, a time of this kind only needs the shift added. */
  private long stretchStart = Long.MAX_VALUE;

  private Timestamp.@Nullable TimeKind stretchKind;
  private long shift;

  LogClock(ZoneId zone, long modifiedMillis) {
    this.zone = zone;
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
      stretchKind = kind;
      LocalDateTime local =
          complete(LocalDateTime.ofEpochSecond(stretchStart / 1000, 0, ZoneOffset.UTC), kind);
      previous = local;
      shift = local.atZone(zone).toInstant().toEpochMilli() - stretchStart;
    }
    // A device without a clock logs the first hours of 1970, and a snapshot holds nothing earlier.
    return written + shift < 0 ? 0 : written + shift;
  }

  private LocalDateTime complete(LocalDateTime written, Timestamp.TimeKind kind) {
    if (kind == Timestamp.TimeKind.LOCAL) {
      return written;
    }
    LocalDateTime modified = LocalDateTime.ofInstant(Instant.ofEpochMilli(modifiedMillis), zone);
    if (kind == Timestamp.TimeKind.NO_DATE) {
      LocalDateTime after = previous == null ? modified.minusDays(1) : previous.minusHours(2);
      LocalDateTime sameDay = after.with(written.toLocalTime());
      return sameDay.isAfter(after) ? sameDay : sameDay.plusDays(1);
    }
    // The writer's zone may be up to a day ahead of this one.
    LocalDateTime after =
        previous == null ? modified.minusYears(1).plusDays(1) : previous.minusMonths(6);
    LocalDateTime sameYear = written.withYear(after.getYear());
    return sameYear.isAfter(after) ? sameYear : written.withYear(after.getYear() + 1);
  }
}
