package dev.logcensus.internal.report;

import dev.logcensus.internal.snapshot.Snapshot;
import dev.logcensus.internal.summary.Figures;
import dev.logcensus.internal.summary.Row;
import dev.logcensus.internal.summary.Summary;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/**
 * A ranking of the statements in a snapshot. The total always equals the listed rows, plus the
 * other statements, plus the events that were shed under overload.
 *
 * @param window what to call the time that the snapshot covers
 */
public record Report(String window, Order by, Snapshot snapshot, List<Row> rows) {
  public static Report of(String window, Snapshot snapshot, Query query) {
    Summary summary = snapshot.summary();
    Figures total = summary.totals().sum();
    List<Row> rows =
        summary.rows().stream()
            .filter(row -> query.scope().covers(row.statement()))
            .filter(row -> query.supports(row.upper(), total))
            .sorted(query.by().comparator(summary))
            .limit(query.limit())
            .toList();
    return new Report(window, query.by(), snapshot, rows);
  }

  /**
   * Returns the {@code top} rows by weight, then up to {@code severe} more of WARN and above, ERROR
   * first.
   */
  public static Report withRoomForSevere(String window, Snapshot snapshot, int top, int severe) {
    List<Row> all = of(window, snapshot, Query.top(Order.WEIGHT, Integer.MAX_VALUE)).rows;
    List<Row> rows = new ArrayList<>(all.subList(0, Math.min(top, all.size())));
    all.stream()
        .skip(top)
        .filter(row -> row.statement().level().isSevere())
        .sorted(Comparator.comparing((Row row) -> row.statement().level()).reversed())
        .limit(severe)
        .forEach(rows::add);
    return new Report(window, Order.WEIGHT, snapshot, List.copyOf(rows));
  }

  public Summary summary() {
    return snapshot.summary();
  }

  public Figures total() {
    return summary().totals().sum();
  }

  /** Returns what was examined but is in none of the listed rows. */
  public Figures other() {
    return rows.stream().map(Row::counted).reduce(total().minus(summary().shed()), Figures::minus);
  }

  /**
   * Returns the time covered. At least a second, so that a rate is never inflated by a fresh start.
   */
  public double seconds() {
    return Math.max(1000, snapshot.coveredMillis()) / 1000.0;
  }
}
