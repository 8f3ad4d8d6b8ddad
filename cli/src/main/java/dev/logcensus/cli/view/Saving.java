package dev.logcensus.cli.view;

import com.google.gson.JsonObject;
import dev.logcensus.internal.report.Reduction;
import dev.logcensus.internal.report.Report;
import dev.logcensus.internal.report.Volume;
import dev.logcensus.internal.summary.Figures;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What writing less would save in 30 days, if the logging kept its rate. Always an estimate.
 *
 * @param share of all bytes
 * @param volume what would not have been written in the time counted
 * @param forecast null for a log without times, of which only the share is known
 */
public record Saving(
    double share, Volume volume, @Nullable Forecast forecast, @Nullable Prices prices) {
  public static Saving of(Volume volume, Report report, @Nullable Prices prices) {
    double share = (double) volume.counted().bytes() / Math.max(1, report.total().bytes());
    return new Saving(share, volume, Forecast.of(report).orElse(null), prices);
  }

  /** Returns a sentence on what a limit would save in 30 days. Empty for a log without times. */
  public static Optional<String> monthly(
      Reduction reduction, Report report, @Nullable Prices prices) {
    long bytes = reduction.isSharp() ? reduction.leastBytes() : reduction.mostBytes();
    Volume saved = Volume.of(new Figures(reduction.events(), bytes, 0));
    return Forecast.of(report)
        .map(
            forecast ->
                "In 30 days at this rate: %s %s%s%s."
                    .formatted(
                        reduction.isSharp() ? "about" : "up to",
                        forecast.size(forecast.monthly((double) bytes)),
                        reduction.events() == 0
                            ? ""
                            : " and "
                                + forecast.events(forecast.monthly((double) reduction.events())),
                        prices == null
                            ? ""
                            : ", which cost "
                                + forecast.money(forecast.monthly(prices.of(saved)))));
  }

  /** Returns {@link Forecast#caution}, if the report has monthly figures. */
  public static Optional<String> caution(Report report) {
    return Forecast.of(report).flatMap(Forecast::caution);
  }

  public JsonObject json() {
    JsonObject json = new JsonObject();
    json.addProperty("bytesShare", share);
    if (forecast != null) {
      json.addProperty(
          "monthlyBytes", Math.round(forecast.monthly((double) volume.counted().bytes())));
      json.addProperty(
          "monthlyEvents", Math.round(forecast.monthly((double) volume.writtenEvents())));
      if (prices != null) {
        json.addProperty("monthlyCost", RankingCsv.decimal(forecast.monthly(prices.of(volume))));
      }
    }
    return json;
  }
}
