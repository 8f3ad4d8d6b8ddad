package dev.logcensus.cli.view;

import dev.logcensus.internal.report.Volume;
import java.math.BigDecimal;
import java.util.Locale;

/** The prices that a log service charges, in any one currency. Every cost is computed here. */
public record Prices(BigDecimal perGb, BigDecimal perMillion) {
  /** Returns what a volume cost. Only what is written costs. */
  double of(Volume volume) {
    return volume.counted().bytes() / 1e9 * perGb.doubleValue()
        + volume.writtenEvents() / 1e6 * perMillion.doubleValue();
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
