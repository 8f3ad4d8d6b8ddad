package dev.logcensus.cli.view;

import dev.logcensus.internal.report.Volume;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.Locale;

/** The prices that a log service charges, in any one currency. Every cost is computed here. */
public record Prices(BigDecimal perGb, BigDecimal perMillion) {
  static final long MONTH_SECONDS = Duration.ofDays(30).toSeconds();

  /**
   * Returns the cost of logging {@code volume} every {@code seconds} for 30 days. Only what is
   * written costs.
   */
  double monthly(Volume volume, double seconds) {
    double once =
        volume.counted().bytes() / 1e9 * perGb.doubleValue()
            + volume.writtenEvents() / 1e6 * perMillion.doubleValue();
    return once * MONTH_SECONDS / seconds;
  }

  /** Formats a cost for people to read. */
  public static String money(double cost) {
    return cost > 0 && cost < 0.005 ? "<0.01" : String.format(Locale.ROOT, "%,.2f", cost);
  }

  /** Describes the prices, as in "0.50 per GB and 1.70 per million events". */
  String describe() {
    String byBytes = perGb.toPlainString() + " per GB";
    String byEvents = perMillion.toPlainString() + " per million events";
    if (perMillion.signum() == 0) {
      return byBytes;
    }
    return perGb.signum() == 0 ? byEvents : byBytes + " and " + byEvents;
  }
}
