package dev.logcensus.cli.view;

import dev.logcensus.internal.report.Report;
import dev.logcensus.internal.report.ReportText;
import java.math.BigDecimal;
import java.math.MathContext;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/**
 * Scales the figures of the time counted up to 30 days, and writes them with no more digits than
 * such an estimate has.
 *
 * @param seconds the time counted
 */
public record Forecast(double seconds) {
  private static final long MONTH_SECONDS = Duration.ofDays(30).toSeconds();
  private static final List<String> MAGNITUDES = List.of("million", "billion", "trillion");

  /** Empty for a log without times, since nothing says how long its events took. */
  public static Optional<Forecast> of(Report report) {
    return report.snapshot().hasRates()
        ? Optional.of(new Forecast(report.seconds()))
        : Optional.empty();
  }

  /** Returns a warning for monthly figures that rest on less than one day's rise and fall. */
  public Optional<String> caution() {
    return coversADay()
        ? Optional.empty()
        : Optional.of(
            "Caution: the 30-day figures are scaled up from only %s of logging."
                .formatted(Durations.brief(Math.round(seconds))));
  }

  double monthly(double counted) {
    return counted * MONTH_SECONDS / seconds;
  }

  /** Formats bytes, as in "200 GB". */
  String size(double bytes) {
    return ReportText.size(rounded(bytes).doubleValue()).replace(".0 ", " ");
  }

  /** Formats a number of events, as in "610 million events". */
  String events(double events) {
    BigDecimal count = rounded(events);
    int thousands = Math.min((count.precision() - count.scale() - 1) / 3, MAGNITUDES.size() + 1);
    return thousands < 2
        ? ReportText.plural(Math.round(count.doubleValue()), "event")
        : "%s %s events"
            .formatted(
                count.movePointLeft(3 * thousands).stripTrailingZeros().toPlainString(),
                MAGNITUDES.get(thousands - 2));
  }

  /** Formats a cost, as in "18" or "4.90". */
  String money(double cost) {
    return Prices.money(rounded(cost).doubleValue()).replaceFirst("\\.00$", "");
  }

  private BigDecimal rounded(double estimate) {
    return new BigDecimal(estimate, new MathContext(coversADay() ? 3 : 2));
  }

  private boolean coversADay() {
    return seconds >= Duration.ofHours(23).toSeconds();
  }
}
