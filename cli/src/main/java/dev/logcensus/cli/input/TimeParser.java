package dev.logcensus.cli.input;

import dev.logcensus.internal.text.DurationParser;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import java.util.Optional;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.TypeConversionException;

/** Reads a moment as people type it, and gives its epoch milliseconds. */
public final class TimeParser implements ITypeConverter<Long> {

  @Override
  public Long convert(String typed) {
    try {
      return parse(typed, ZonedDateTime.now(ZoneId.systemDefault())).toInstant().toEpochMilli();
    } catch (DateTimeException | ArithmeticException e) {
      throw new TypeConversionException(
          "'%s' is not a time. Give an age (90m, 2h, 7d), a local time (14:30, 2027-03-01, 2027-03-01T14:30) or an instant (2027-03-01T14:30:00Z)."
              .formatted(typed));
    }
  }

  static ZonedDateTime parse(String typed, ZonedDateTime now) {
    String text = typed.strip().toUpperCase(Locale.ROOT);
    if (text.equals("NOW")) {
      return now;
    }
    Optional<Duration> age = DurationParser.parse(text.replaceAll("^-|AGO$", ""));
    if (age.isPresent()) {
      return now.minus(age.get());
    }
    if (!text.contains("-")) {
      ZonedDateTime today = now.with(LocalTime.parse(text.replaceFirst("^\\d:", "0$0")));
      return today.isAfter(now) ? today.minusDays(1) : today;
    }
    if (!text.contains(":")) {
      return LocalDate.parse(text).atStartOfDay(now.getZone());
    }
    var parsed =
        DateTimeFormatter.ISO_DATE_TIME.parseBest(
            text.replaceFirst(" ", "T"), ZonedDateTime::from, LocalDateTime::from);
    return parsed instanceof LocalDateTime local
        ? local.atZone(now.getZone())
        : ZonedDateTime.from(parsed);
  }
}
