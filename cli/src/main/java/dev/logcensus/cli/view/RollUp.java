package dev.logcensus.cli.view;

import dev.logcensus.cli.merge.InstanceVolumes;
import dev.logcensus.internal.report.RankingLine;
import dev.logcensus.internal.report.Scope;
import dev.logcensus.internal.report.Volume;
import dev.logcensus.internal.snapshot.Snapshot;
import dev.logcensus.internal.summary.Figures;
import dev.logcensus.internal.summary.Row;
import dev.logcensus.internal.summary.Summary;
import dev.logcensus.internal.summary.Totals;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/**
 * Adds statements up by logger, type or service, for {@code --group-by}. Events that were shed
 * under overload count towards their group if that is known.
 */
public enum RollUp {
  LOGGER,
  TYPE,
  /** It has exact totals only, so no scope applies. */
  SERVICE;

  public String label() {
    return name().toLowerCase(Locale.ROOT);
  }

  /**
   * Returns a line for each group with any logging in the scope: in no order, and all of rank 1.
   */
  public List<RankingLine> groups(Snapshot snapshot, Scope scope) {
    if (this == SERVICE) {
      return lines(InstanceVolumes.byService(snapshot), Figures.ZERO);
    }
    Summary summary = snapshot.summary();
    Map<String, Volume> sums = new HashMap<>();
    Figures unplaced =
        scope.levels().stream().map(summary.totals()::of).reduce(Figures.ZERO, Figures::plus);
    for (Row row : summary.rows()) {
      if (row.statement().level().isAtLeast(scope.from())) {
        unplaced = unplaced.minus(row.counted());
      }
      if (scope.covers(row.statement())) {
        sums.merge(
            this == LOGGER ? row.statement().logger() : row.type(),
            Volume.of(row, summary),
            Volume::plus);
      }
    }
    if (this == TYPE && scope.loggers().isEmpty()) {
      return lines(withExactTotals(sums, summary.totals(), scope), Figures.ZERO);
    }
    for (String logger : summary.shedByLogger().names().tailSet(Totals.ANY_LOGGER, false)) {
      Figures shed = inScope(summary.shedByLogger(), logger, scope);
      if (!scope.covers(logger)) {
        unplaced = unplaced.minus(shed);
      } else if (this == LOGGER) {
        unplaced = unplaced.minus(shed);
        sums.merge(logger, Volume.of(shed), Volume::plus);
      }
    }
    // What cannot be placed could all belong to any one group, so it is the error of each.
    return lines(sums, unplaced);
  }

  /** Returns a line for each name with any logging: in no order, and all of rank 1. */
  public static List<RankingLine> lines(Map<String, Volume> sums, Figures error) {
    return sums.entrySet().stream()
        .filter(sum -> !sum.getValue().counted().equals(Figures.ZERO))
        .map(sum -> new RankingLine(1, sum.getKey(), sum.getValue(), error, null))
        .toList();
  }

  private static Map<String, Volume> withExactTotals(
      Map<String, Volume> ofRows, Totals totals, Scope scope) {
    Map<String, Volume> exact = new HashMap<>();
    for (String type : totals.names()) {
      Volume listed = ofRows.getOrDefault(type, Volume.of(Figures.ZERO));
      exact.put(
          type,
          new Volume(
              inScope(totals, type, scope),
              listed.unwritten(),
              listed.suppressed(),
              listed.traceBytes()));
    }
    return exact;
  }

  private static Figures inScope(Totals totals, String name, Scope scope) {
    return scope.levels().stream()
        .map(level -> totals.of(name, level))
        .reduce(Figures.ZERO, Figures::plus);
  }
}
