package dev.logcensus.cli.view;

import com.google.gson.JsonObject;
import dev.logcensus.internal.report.RankingLine;
import dev.logcensus.internal.report.Report;
import dev.logcensus.internal.report.ReportText;
import dev.logcensus.internal.report.Volume;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What dropping a statement would save in 30 days, if it kept its rate. Always an estimate.
 *
 * @param share of all bytes
 * @param volume what the statement logged in the time counted
 * @param forecast null for a log without times, of which only the share is known
 */
public record Saving(
    double share, Volume volume, @Nullable Forecast forecast, @Nullable Prices prices) {
  public static Saving of(Volume volume, Report report, @Nullable Prices prices) {
    double share = (double) volume.counted().bytes() / Math.max(1, report.total().bytes());
    return new Saving(share, volume, Forecast.of(report).orElse(null), prices);
  }

  /** Returns {@link Forecast#caution}, if the report has monthly figures. */
  public static Optional<String> caution(Report report) {
    return Forecast.of(report).flatMap(Forecast::caution);
  }

  /**
   * Describes the saving for the listed statement that costs most, or else writes most, after a
   * blank line. It is empty if none writes. With prices, the caution is left to the heading.
   */
  static List<String> largest(RankingView ranking) {
    RankingLine largest =
        ranking.lines().stream()
            .filter(line -> line.row() != null && line.counted().bytes() > 0)
            .max(
                Comparator.comparingDouble((RankingLine line) -> ranking.cost(line.volume()))
                    .thenComparingLong(line -> line.counted().bytes()))
            .orElse(null);
    if (largest == null) {
      return List.of();
    }
    List<String> text =
        new ArrayList<>(of(largest.volume(), ranking.report(), ranking.prices()).lines());
    text.set(0, "Dropping #" + largest.rank() + " " + text.get(0));
    text.add(0, "");
    if (ranking.prices() == null) {
      caution(ranking.report()).ifPresent(text::add);
    }
    return text;
  }

  /** Returns one or two lines, of which the first goes after "Dropping it". */
  public List<String> lines() {
    String ofBytes = "would save %s of the bytes.".formatted(ReportText.percent(share));
    if (forecast == null) {
      return List.of(ofBytes);
    }
    return List.of(
        ofBytes + " In 30 days at this rate: about",
        "%s and %s%s."
            .formatted(
                forecast.size(forecast.monthly((double) volume.counted().bytes())),
                forecast.events(forecast.monthly((double) volume.writtenEvents())),
                prices == null
                    ? ""
                    : ", which cost " + forecast.money(forecast.monthly(prices.of(volume)))));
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
