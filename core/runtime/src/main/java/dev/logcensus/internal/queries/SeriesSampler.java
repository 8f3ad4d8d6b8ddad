package dev.logcensus.internal.queries;

import dev.logcensus.internal.metrics.Metrics;
import dev.logcensus.internal.metrics.Series;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;

/** Translates each reading of the metrics to the form of {@link CensusQueries#newSampler}. */
final class SeriesSampler {
  private final Metrics metrics;
  private Map<Series, Double> reading = Map.of();
  private Map<Map<String, String>, Double> translated = Map.of();

  SeriesSampler(Metrics metrics) {
    this.metrics = metrics;
  }

  @SuppressWarnings("ReferenceEquality") // A new reading is always a new instance.
  synchronized Map<Map<String, String>, Double> samples() {
    Map<Series, Double> latest = metrics.samples();
    if (latest != reading) {
      Map<Map<String, String>, Double> samples = new LinkedHashMap<>();
      latest.forEach((series, value) -> samples.put(describe(series), value));
      translated = samples;
      reading = latest;
    }
    return translated;
  }

  private static Map<String, String> describe(Series series) {
    Map<String, String> description = new HashMap<>();
    series.labels().forEach((label, value) -> description.put(label.key(), value));
    description.put(CensusQueries.SERIES_NAME, series.metric().fullName());
    description.put(CensusQueries.SERIES_HELP, series.metric().help());
    return Map.copyOf(description);
  }
}
