package dev.logcensus.cli.view;

import dev.logcensus.internal.report.RankingColumn;
import dev.logcensus.internal.report.RankingLine;
import dev.logcensus.internal.summary.Figures;
import dev.logcensus.internal.summary.Measure;
import dev.logcensus.internal.summary.Row;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Draws each ranking line's rate between the latest readings as a small bar graph. */
public final class Sparklines {
  static final int POINTS = 8;

  private static final String BARS = "▁▂▃▄▅▆▇█";

  private record FiguresAtTime(long millis, long total, Map<String, Long> figures) {}

  private final Deque<Map<String, Double>> rates = new ArrayDeque<>();
  private @Nullable FiguresAtTime last;

  /** {@code sinceStart} is the unlimited ranking of all time, whose figures only grow. */
  public void add(RankingView sinceStart) {
    Measure by = sinceStart.report().by().measure();
    Map<String, Long> figures = new HashMap<>();
    for (RankingLine line : sinceStart.lines()) {
      Row row = line.row();
      Figures likely = row == null ? line.counted() : row.likely();
      figures.put(line.name(), likely.get(by));
    }
    FiguresAtTime now =
        new FiguresAtTime(
            sinceStart.report().snapshot().toMillis(),
            sinceStart.report().total().get(by),
            figures);
    if (last != null) {
      rates.addLast(between(last, now));
    }
    if (rates.size() > POINTS) {
      rates.removeFirst();
    }
    last = now;
  }

  public RankingColumn column() {
    return new RankingColumn(
        Columns.TREND, false, line -> line.isRemainder() ? "" : graph(line.name()));
  }

  /**
   * Draws the rates oldest first, from zero to the line's own peak. Only silence gets the lowest
   * bar.
   */
  String graph(String name) {
    double[] points = rates.stream().mapToDouble(rate -> rate.getOrDefault(name, 0.0)).toArray();
    double peak = 0;
    for (double point : points) {
      peak = Math.max(peak, point);
    }
    StringBuilder graph = new StringBuilder(" ".repeat(POINTS - points.length));
    for (double point : points) {
      long height = point == 0 ? 0 : Math.max(1, Math.round(point / peak * (BARS.length() - 1)));
      graph.append(BARS.charAt((int) height));
    }
    return graph.toString();
  }

  private static Map<String, Double> between(FiguresAtTime before, FiguresAtTime after) {
    Map<String, Double> rates = new HashMap<>();
    after.figures.forEach(
        (name, figure) -> {
          // A newly learned template inherits earlier events, which must not look like a burst.
          long growth =
              Math.min(figure - before.figures.getOrDefault(name, 0L), after.total - before.total);
          rates.put(name, (double) Math.max(0, growth) / Math.max(1, after.millis - before.millis));
        });
    return rates;
  }
}
