package dev.logcensus.internal.metrics;

import static java.util.stream.Collectors.toMap;

import dev.logcensus.internal.snapshot.Snapshot;
import dev.logcensus.internal.statement.Level;
import dev.logcensus.internal.statement.Statement;
import dev.logcensus.internal.summary.Figures;
import dev.logcensus.internal.summary.FirstOccurrences.First;
import dev.logcensus.internal.summary.Measure;
import dev.logcensus.internal.summary.Row;
import dev.logcensus.internal.summary.Summary;
import dev.logcensus.internal.summary.Surges.Surge;
import java.time.Duration;
import java.util.List;
import java.util.Map;

/**
 * The recent figures of one reading of the metrics: the last five minutes, and what is new or
 * surging.
 */
final class RecentActivity {
  private static final long NEW_FOR_MILLIS = Duration.ofMinutes(15).toMillis();

  /** Without a baseline, everything is new to a JVM that has just started. */
  private static final long START_UP_MILLIS = Duration.ofMinutes(10).toMillis();

  private final Summary window;
  private final Map<Long, Row> rows;
  private final Map<Long, Level> newLevels;
  private final Figures routine;
  private final Figures severe;

  RecentActivity(Summary lastMinutes, Snapshot all, Map<Long, Row> allRows, boolean hasBaseline) {
    Map<Long, Row> own = byId(lastMinutes);
    boolean foldsDifferently =
        own.values().stream()
            .map(Row::statement)
            .anyMatch(statement -> statement.isMined() && !allRows.containsKey(statement.id()));
    window = foldsDifferently ? foldedLike(all.summary(), lastMinutes) : lastMinutes;
    rows = foldsDifferently ? byId(window) : own;
    severe = window.totals().of(Level.WARN).plus(window.totals().of(Level.ERROR));
    routine = window.totals().sum().minus(severe);
    long earliest = hasBaseline ? 0 : all.fromMillis() + START_UP_MILLIS;
    long since = Math.max(earliest, all.toMillis() - NEW_FOR_MILLIS);
    newLevels =
        all.summary().firsts().list().stream()
            .filter(first -> first.isNew() && first.millis() >= since)
            .map(First::statement)
            .collect(toMap(Statement::id, Statement::level));
  }

  static Map<Long, Row> byId(Summary summary) {
    return summary.rows().stream().collect(toMap(row -> row.statement().id(), row -> row));
  }

  Summary window() {
    return window;
  }

  /**
   * Returns the mean of its shares of events, bytes and weight, among WARN and above or among the
   * rest.
   */
  double share(Statement statement) {
    Row row = rows.get(statement.id());
    if (row == null) {
      return 0;
    }
    Figures total = statement.level().isSevere() ? severe : routine;
    double sum = 0;
    for (Measure measure : Measure.ALL) {
      sum += (double) row.likely().get(measure) / Math.max(1, total.get(measure));
    }
    return sum / Measure.ALL.size();
  }

  long eventsAtLeast(Statement statement) {
    Row row = rows.get(statement.id());
    return row == null ? 0 : row.counted().events();
  }

  long eventsAtMost(Statement statement) {
    Row row = rows.get(statement.id());
    return (row == null
            ? window.unlistedAtMost(statement.logger(), statement.level())
            : row.upper())
        .events();
  }

  boolean isSurging(Statement statement) {
    return window.surges().of(statement.id()).filter(Surge::isSurging).isPresent();
  }

  boolean isNew(Statement statement) {
    return newLevels.containsKey(statement.id());
  }

  long newStatements(Level level) {
    return newLevels.values().stream().filter(level::equals).count();
  }

  /**
   * Merges a window's mined rows by the all-time summary's templates, which rest on more evidence
   * and so may be more general.
   */
  private static Summary foldedLike(Summary all, Summary window) {
    List<Statement> learned =
        all.statements().stream()
            .filter(statement -> statement.origin() == Statement.Origin.LEARNED)
            .toList();
    if (learned.isEmpty()) {
      return window;
    }
    Summary copy = window.copy();
    copy.fold(learned);
    return copy;
  }
}
