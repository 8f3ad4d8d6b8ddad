package dev.logcensus.cli.view;

import static dev.logcensus.internal.report.ReportText.plural;

import com.google.gson.JsonObject;
import dev.logcensus.internal.report.RankingLine;
import dev.logcensus.internal.report.Report;
import dev.logcensus.internal.report.ReportText;
import dev.logcensus.internal.report.Volume;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What dropping a statement would save in 30 days, if it kept its rate. Always an estimate.
 *
 * @param share of all bytes
 * @param cost null without prices
 */
public record Saving(double share, double bytes, double events, @Nullable Double cost) {
  public static Saving of(Volume volume, Report report, @Nullable Prices prices) {
    double times = Prices.MONTH_SECONDS / report.seconds();
    double bytes = (double) volume.counted().bytes();
    return new Saving(
        bytes / Math.max(1, report.total().bytes()),
        bytes * times,
        volume.writtenEvents() * times,
        prices == null ? null : prices.monthly(volume, report.seconds()));
  }

  /** Returns a warning for monthly figures that rest on less than one day's rise and fall. */
  public static Optional<String> caution(Report report) {
    return report.seconds() >= Duration.ofHours(23).toSeconds()
        ? Optional.empty()
        : Optional.of(
            "Caution: the 30-day figures are scaled up from only %s of logging."
                .formatted(Durations.brief(Math.round(report.seconds()))));
  }

  /**
   * Describes the saving for the listed statement that costs most, or else writes most, after a
   * blank line. It is empty if none writes. With prices, the caution is left to the heading.
   */
  static List<String> largest(RankingView ranking) {
    return ranking.lines().stream()
        .filter(line -> line.row() != null && line.counted().bytes() > 0)
        .max(
            Comparator.comparingDouble((RankingLine line) -> ranking.monthlyCost(line.volume()))
                .thenComparingLong(line -> line.counted().bytes()))
        .map(
            line -> {
              List<String> text = of(line.volume(), ranking.report(), ranking.prices()).lines();
              return Stream.concat(
                      Stream.of("", "Dropping #" + line.rank() + " " + text.get(0), text.get(1)),
                      caution(ranking.report()).filter(any -> ranking.prices() == null).stream())
                  .toList();
            })
        .orElse(List.of());
  }

  /** Returns two lines, of which the first goes after "Dropping it". */
  public List<String> lines() {
    return List.of(
        "would save %s of the bytes. In 30 days at this rate: about"
            .formatted(ReportText.percent(share)),
        "%s and %s%s."
            .formatted(
                ReportText.size(bytes),
                plural(Math.round(events), "event"),
                cost == null ? "" : ", which cost " + Prices.money(cost)));
  }

  public JsonObject json() {
    JsonObject json = new JsonObject();
    json.addProperty("bytesShare", share);
    json.addProperty("monthlyBytes", Math.round(bytes));
    json.addProperty("monthlyEvents", Math.round(events));
    if (cost != null) {
      json.addProperty("monthlyCost", RankingCsv.decimal(cost));
    }
    return json;
  }
}
