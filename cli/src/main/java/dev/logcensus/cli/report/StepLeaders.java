package dev.logcensus.cli.report;

import com.google.gson.JsonArray;
import com.google.gson.JsonObject;
import dev.logcensus.internal.summary.Measure;
import dev.logcensus.internal.summary.Row;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/** Chooses the statements that the page names for each step of its chart. */
final class StepLeaders {
  private static final int FOR_EACH_MEASURE = 5;

  private StepLeaders() {}

  /**
   * Returns, for each measure and step, an object from the ids of the largest statements to their
   * rates a minute.
   */
  static JsonObject of(Timeline timeline, List<Row> rows) {
    JsonObject byMeasure = new JsonObject();
    for (Measure measure : Measure.ALL) {
      List<double[]> rates = rows.stream().map(row -> timeline.perMinute(measure, row)).toList();
      JsonArray steps = new JsonArray();
      for (int step = 0; step < timeline.axis().size(); step++) {
        steps.add(leaders(rows, rates, step));
      }
      byMeasure.add(measure.label(), steps);
    }
    return byMeasure;
  }

  private static JsonObject leaders(List<Row> rows, List<double[]> rates, int step) {
    JsonObject leaders = new JsonObject();
    IntStream.range(0, rows.size())
        .filter(i -> rates.get(i)[step] > 0)
        .boxed()
        .sorted(Comparator.comparingDouble(i -> -rates.get(i)[step]))
        .limit(FOR_EACH_MEASURE)
        .forEach(
            i -> leaders.addProperty(rows.get(i).statement().hexId(), (float) rates.get(i)[step]));
    return leaders;
  }
}
