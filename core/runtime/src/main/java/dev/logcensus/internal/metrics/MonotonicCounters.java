package dev.logcensus.internal.metrics;

import static java.util.Comparator.comparing;

import dev.logcensus.internal.statement.Statement;
import dev.logcensus.internal.summary.Figures;
import dev.logcensus.internal.summary.Row;
import dev.logcensus.internal.summary.ShedShares;
import dev.logcensus.internal.summary.Summary;
import dev.logcensus.internal.summary.Totals;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.LongPredicate;

/**
 * Keeps a counter that never falls, as Prometheus requires, for each row of the summary of all
 * time. It grows by what was logged between two readings.
 */
final class MonotonicCounters {
  /*
   * A row's own figure cannot serve as the counter. It falls when the row is evicted and
   * readmitted, and jumps when other rows are merged into it. Its share of the events shed under
   * overload is computed over all time, so last month's flood would get a share of today's.
   */

  /** A statement's latest row, and what its counter has added up to. */
  record StatementCounter(Row row, Figures total) {
    long id() {
      return row.statement().id();
    }
  }

  private Map<Long, Row> rowsBefore = Map.of();
  private Totals totalsBefore = new Summary().totals();
  private Totals shedBefore = totalsBefore;
  private Map<Long, StatementCounter> counters = Map.of();

  /** Moves on to a later summary of all time. A counter without a row stays only if exported. */
  void update(Summary all, Map<Long, Row> rows, LongPredicate isExported) {
    Map<Long, StatementCounter> next = new HashMap<>(counters);
    next.keySet().removeIf(id -> !rows.containsKey(id) && !isExported.test(id));
    Totals logged = all.totals().minus(totalsBefore);
    Totals shed = all.shedByLogger().minus(shedBefore);
    rows.forEach(
        (id, row) -> {
          StatementCounter counter = next.get(id);
          next.put(id, new StatementCounter(row, counter == null ? Figures.ZERO : counter.total));
        });
    for (Row gain : ShedShares.spread(gains(rows), logged, shed)) {
      long id = gain.statement().id();
      StatementCounter counter = Objects.requireNonNull(next.get(id));
      Figures total = counter.total.plus(gain.likely());
      if (!counters.containsKey(id)) {
        // A learned template's counter starts with the history of the rows that it replaced.
        total = total.plus(counter.row.counted().minus(gain.counted()));
      }
      next.put(id, new StatementCounter(counter.row, total));
    }
    counters = next;
    rowsBefore = rows;
    totalsBefore = all.totals();
    shedBefore = all.shedByLogger();
  }

  Collection<StatementCounter> all() {
    return counters.values();
  }

  /** Returns, for each row that changed, what was examined since the last reading. */
  private List<Row> gains(Map<Long, Row> rows) {
    Map<Long, Figures> moved = lostByFamily(rows);
    List<Row> changed =
        rows.values().stream()
            .filter(row -> !row.counted().equals(before(row)))
            // Learned rows that are new come first: they are where folded rows usually went.
            .sorted(
                comparing((Row row) -> !isLearned(row))
                    .thenComparing(row -> rowsBefore.containsKey(row.statement().id())))
            .toList();
    List<Row> gains = new ArrayList<>(changed.size());
    for (Row row : changed) {
      Statement statement = row.statement();
      Figures gain = hasRestarted(row) ? row.counted() : row.counted().minus(before(row));
      if (isLearned(row) || (statement.isMined() && !rowsBefore.containsKey(statement.id()))) {
        Figures inherited = moved.getOrDefault(statement.family(), Figures.ZERO);
        moved.put(statement.family(), inherited.minus(gain));
        gain = gain.minus(inherited);
      }
      gains.add(new Row(statement, row.type(), gain, Figures.ZERO, gain));
    }
    return gains;
  }

  /**
   * Returns, by {@link Statement#family}, what mined rows have lost since the last reading. Merging
   * templates may have moved it to another row of that family.
   */
  private Map<Long, Figures> lostByFamily(Map<Long, Row> rows) {
    Map<Long, Figures> lost = new HashMap<>();
    rowsBefore.forEach(
        (id, old) -> {
          if (old.statement().isMined()) {
            Row row = rows.get(id);
            Figures kept = row == null ? Figures.ZERO : row.counted();
            lost.merge(old.statement().family(), old.counted().minus(kept), Figures::plus);
          }
        });
    return lost;
  }

  /**
   * Whether the row was evicted and readmitted since the last reading, so that all its counts are
   * new.
   */
  private boolean hasRestarted(Row row) {
    return !isLearned(row) && row.counted().events() < before(row).events();
  }

  private Figures before(Row row) {
    Row old = rowsBefore.get(row.statement().id());
    return old == null ? Figures.ZERO : old.counted();
  }

  private static boolean isLearned(Row row) {
    return row.statement().origin() == Statement.Origin.LEARNED;
  }
}
