package dev.logcensus.internal.rules;

import dev.logcensus.internal.text.DurationParser;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The rate at which a limit lets a statement's events through. A statement that was quiet may write
 * a whole period's events at once, so 600/m allows bursts that 10/s does not.
 *
 * @param events the events in one period; 0 mutes the statement
 * @param period as it was typed, such as {@code s} or {@code 10m}
 */
public record Rate(double events, long periodMillis, String period) implements Remedy {
  private static final Pattern FORM =
      Pattern.compile("(\\d{1,10}(?:\\.\\d{1,2})?) ?(?:(?:/|per ) ?([\\w. ]{1,30}))?");

  private static final long LONGEST_PERIOD_MILLIS = Duration.ofDays(1).toMillis();
  private static final double MOST_IN_A_MILLISECOND = 1000;

  /**
   * Reads {@code 1/s}, {@code 600/m}, {@code 1/10s} or {@code 0}.
   *
   * @throws IllegalArgumentException with a message for the user
   */
  public static Rate parse(@Nullable String typed) {
    String text = typed == null ? "" : typed.strip().toLowerCase(Locale.ROOT);
    Matcher form = FORM.matcher(text);
    if (!form.matches()) {
      throw notARate(text);
    }
    double events = Double.parseDouble(form.group(1));
    if (events == 0 && form.group(2) == null) {
      return new Rate(0, 1000, "s");
    }
    String period = Objects.requireNonNullElse(form.group(2), "");
    long millis =
        DurationParser.parse(period)
            .or(() -> DurationParser.parse("1" + period))
            .orElseThrow(() -> notARate(text))
            .toMillis();
    if (millis < 1 || millis > LONGEST_PERIOD_MILLIS) {
      throw new IllegalArgumentException(
          "the time in the rate '%s' must be between 1ms and 1d".formatted(text));
    }
    if (events / (double) millis > MOST_IN_A_MILLISECOND || (events > 0 && events < 0.1)) {
      throw new IllegalArgumentException(
          "the rate '%s' must have at least 0.1 events, and at most 1000000/s".formatted(text));
    }
    return new Rate(events, millis, period);
  }

  public boolean isMute() {
    return events == 0;
  }

  @Override
  public String describe() {
    return isMute() ? "muted" : "limited to " + this;
  }

  @Override
  public Map<String, String> settings() {
    return Map.of("rate", toString());
  }

  @Override
  public String toString() {
    return isMute()
        ? "0"
        : BigDecimal.valueOf(events).stripTrailingZeros().toPlainString() + "/" + period;
  }

  private static IllegalArgumentException notARate(String text) {
    return new IllegalArgumentException(
        "a rate is events and a time, such as 1/s, 600/m or 1/10s, or 0 for none, not "
            + Spelling.quote(text));
  }
}
