package dev.logcensus.cli.report;

import static java.util.Comparator.comparingLong;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;

import dev.logcensus.internal.miner.Folding;
import dev.logcensus.internal.snapshot.MergeResult;
import dev.logcensus.internal.snapshot.Part;
import dev.logcensus.internal.snapshot.Snapshot;
import dev.logcensus.internal.snapshot.SnapshotCandidate;
import dev.logcensus.internal.statement.Level;
import dev.logcensus.internal.statement.Statement;
import dev.logcensus.internal.summary.Figures;
import dev.logcensus.internal.summary.Measure;
import dev.logcensus.internal.summary.Row;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Computes the rates over time for a report's charts, by level and by statement. A snapshot does
 * not say when within it an event came, so its figures are spread evenly. Memory does not grow with
 * the number of snapshots.
 */
public final class Timeline {
  private final TimeAxis axis;
  private final double[] coveredMillis;
  private final double[][][] byMeasureAndLevel;
  private final Map<Long, double[][]> byIdAndMeasure = new HashMap<>();
  private final Map<String, List<Statement>> learnedByLogger;

  private Timeline(TimeAxis axis, Snapshot sum, List<Row> rows) {
    this.axis = axis;
    coveredMillis = new double[axis.size()];
    byMeasureAndLevel = new double[Measure.ALL.size()][Level.ALL.size()][axis.size()];
    rows.forEach(
        row ->
            byIdAndMeasure.put(row.statement().id(), new double[Measure.ALL.size()][axis.size()]));
    learnedByLogger =
        rows.stream()
            .map(Row::statement)
            .filter(statement -> statement.origin() == Statement.Origin.LEARNED)
            .collect(groupingBy(Statement::logger));
    long reached = Long.MIN_VALUE;
    for (Part part : sum.parts().stream().sorted(comparingLong(Part::fromMillis)).toList()) {
      long from = Math.max(reached, part.fromMillis());
      reached = Math.max(from, part.toMillis());
      double millis = (double) (reached - from);
      axis.slice(from, reached, (index, share) -> coveredMillis[index] += share * millis);
    }
  }

  /** Reads the snapshots once more. Null unless one of them lies mostly after another. */
  public static @Nullable Timeline of(MergeResult merged, List<Row> rows) throws IOException {
    List<SnapshotCandidate> inputs = merged.selection().counted();
    long firstEnd = inputs.stream().mapToLong(SnapshotCandidate::toMillis).min().orElseThrow();
    if (inputs.stream().noneMatch(it -> it.toMillis() - firstEnd > firstEnd - it.fromMillis())) {
      return null;
    }
    long[] lengths =
        inputs.stream().mapToLong(it -> it.toMillis() - it.fromMillis()).sorted().toArray();
    // A little under the median, since a minute's snapshot may last 60.1 seconds.
    long finest = lengths[(lengths.length - 1) / 2] * 3 / 4;
    Snapshot sum = merged.snapshot();
    Timeline timeline =
        new Timeline(TimeAxis.over(sum.fromMillis(), sum.toMillis(), finest), sum, rows);
    merged.selection().forEach(timeline::add);
    return timeline;
  }

  TimeAxis axis() {
    return axis;
  }

  /** Returns, for each step, the rate while anything was counting, or NaN if nothing was. */
  double[] perMinute(Measure measure, Level level) {
    return perMinute(byMeasureAndLevel[measure.ordinal()][level.ordinal()]);
  }

  /**
   * Returns the same for one of the rows. They are lower bounds: 0 where a snapshot had no such
   * row.
   */
  double[] perMinute(Measure measure, Row row) {
    return perMinute(requireNonNull(byIdAndMeasure.get(row.statement().id()))[measure.ordinal()]);
  }

  private double[] perMinute(double[] amounts) {
    return IntStream.range(0, amounts.length)
        .mapToDouble(i -> coveredMillis[i] > 0 ? amounts[i] * 60_000 / lengthOf(i) : Double.NaN)
        .toArray();
  }

  /**
   * A log begins and ends with an event, so a step that it barely touches is no measure of a rate.
   */
  private double lengthOf(int step) {
    return 2 * coveredMillis[step] < (double) axis.step()
        ? (double) axis.step()
        : coveredMillis[step];
  }

  private void add(Snapshot snapshot) {
    List<Row> rows = snapshot.summary().rows();
    Map<Long, Statement> folds = folds(rows);
    List<Spread> spreads =
        Measure.ALL.stream().map(measure -> new Spread(snapshot, measure)).toList();
    for (Spread spread : spreads) {
      for (Level level : Level.ALL) {
        spread.add(
            snapshot.summary().totals().of(level),
            byMeasureAndLevel[spread.measure.ordinal()][level.ordinal()]);
      }
    }
    for (Row row : rows) {
      double[][] series =
          byIdAndMeasure.get(folds.getOrDefault(row.statement().id(), row.statement()).id());
      if (series != null) {
        spreads.forEach(spread -> spread.add(row.counted(), series[spread.measure.ordinal()]));
      }
    }
  }

  /** Returns where the sum has put those rows that it united under a learned template. */
  private Map<Long, Statement> folds(List<Row> rows) {
    List<Statement> strays = new ArrayList<>();
    Map<String, List<Statement>> known = new HashMap<>();
    for (Row row : rows) {
      Statement statement = row.statement();
      List<Statement> learned = learnedByLogger.get(statement.logger());
      if (learned != null && !byIdAndMeasure.containsKey(statement.id())) {
        strays.add(statement);
        known.put(statement.logger(), learned);
      }
    }
    return Folding.fold(strays, known.values().stream().flatMap(List::stream).toList());
  }

  /** The share of one snapshot that falls in each step, by the sizes and times of its parts. */
  private final class Spread {
    private final Measure measure;
    private final double[] shares = new double[axis.size()];
    private final int first;
    private final int last;

    Spread(Snapshot snapshot, Measure measure) {
      this.measure = measure;
      double total = (double) Math.max(1, snapshot.summary().totals().sum().get(measure));
      for (Part part : snapshot.parts()) {
        double ofPart = (double) part.total().get(measure) / total;
        axis.slice(
            part.fromMillis(), part.toMillis(), (index, share) -> shares[index] += share * ofPart);
      }
      first = axis.indexOf(snapshot.fromMillis());
      last = axis.indexOf(snapshot.toMillis());
    }

    void add(Figures figures, double[] series) {
      for (int index = first; index <= last; index++) {
        series[index] += shares[index] * (double) figures.get(measure);
      }
    }
  }
}
