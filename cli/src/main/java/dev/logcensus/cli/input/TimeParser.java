package dev.logcensus.cli.input;

import java.time.DateTimeException;
import java.time.Duration;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.TypeConversionException;

/** Reads a moment as people type it, and gives its epoch milliseconds. */
public final class TimeParser implements ITypeConverter<Long> {
  private static final Pattern AMOUNT = Pattern.compile("(\\d{1,6}(?:\\.\\d{1,6})?) ?([SMHDW]) ?");
  private static final Pattern AGE = Pattern.compile("-?(" + AMOUNT + "){1,5}(AGO)?");
  private static final Map<String, Integer> SECONDS =
      Map.of("S", 1, "M", 60, "H", 3600, "D", 86_400, "W", 604_800);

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
    if (AGE.matcher(text).matches()) {
      double seconds =
          AMOUNT
              .matcher(text)
              .results()
              .mapToDouble(
                  it -> Double.parseDouble(it.group(1)) * SECONDS.getOrDefault(it.group(2), 0))
              .sum();
      return now.minus(Duration.ofMillis(Math.round(1000 * seconds)));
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
