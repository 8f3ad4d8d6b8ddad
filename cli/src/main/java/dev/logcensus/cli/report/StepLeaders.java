package dev.logcensus.cli.report;

import com.google.gson.JsonArray;
import com.google.gson.JsonObject;
import dev.logcensus.internal.summary.Measure;
import dev.logcensus.internal.summary.Row;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** Chooses the statements that the page names for each step of its chart. */
final class StepLeaders {
  private static final int FOR_EACH_MEASURE = 5;

  private record Rate(Row row, double eventsPerMinute) {
    /** A statement's events are taken to be of its mean size and weight in every step. */
    double of(Measure measure) {
      return eventsPerMinute
          * (double) row.counted().get(measure)
          / (double) Math.max(1, row.counted().events());
    }
  }

  private StepLeaders() {}

  /**
   * Returns, for each step, an object from the ids of its largest statements to their events a
   * minute.
   */
  static JsonArray of(Timeline timeline, List<Row> rows) {
    List<double[]> series = rows.stream().map(timeline::perMinute).toList();
    JsonArray steps = new JsonArray();
    for (int step = 0; step < timeline.axis().size(); step++) {
      List<Rate> rates = new ArrayList<>();
      for (int i = 0; i < rows.size(); i++) {
        if (series.get(i)[step] > 0) {
          rates.add(new Rate(rows.get(i), series.get(i)[step]));
        }
      }
      JsonObject leaders = new JsonObject();
      for (Measure measure : Measure.ALL) {
        rates.stream()
            .sorted(Comparator.comparingDouble(rate -> -rate.of(measure)))
            .limit(FOR_EACH_MEASURE)
            .forEach(
                rate ->
                    leaders.addProperty(
                        rate.row.statement().hexId(), (float) rate.eventsPerMinute));
      }
      steps.add(leaders);
    }
    return steps;
  }
}
