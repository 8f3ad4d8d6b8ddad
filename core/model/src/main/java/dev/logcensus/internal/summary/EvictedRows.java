package dev.logcensus.internal.summary;

import dev.logcensus.internal.miner.Folding;
import dev.logcensus.internal.sketch.CountMin;
import dev.logcensus.internal.sketch.DistinctCounter;
import dev.logcensus.internal.sketch.IdFilter;
import dev.logcensus.internal.statement.Level;
import dev.logcensus.internal.statement.Statement;
import dev.logcensus.internal.wire.WireFormatException;
import dev.logcensus.internal.wire.WireInput;
import dev.logcensus.internal.wire.WireOutput;
import java.util.HashMap;
import java.util.Map;

/**
 * Remembers, in sketches, the rows that were evicted from {@link Rankings}, so that bounds and
 * distinct counts stay true. The sketches grow only on eviction, so an application with few
 * statements never pays for them.
 */
final class EvictedRows {
  private static final int FAMILY_CELLS = 256;
  private static final int MAX_TYPES = 256;

  private final DistinctCounter statements = new DistinctCounter();
  private final Map<String, DistinctCounter> statementsByType = new HashMap<>();

  /**
   * The evicted figures of mined statements, by the low bits of {@link Statement#family}. WARN and
   * above have the upper half of the cells.
   */
  private final Map<Integer, Figures> byFamily = new HashMap<>();

  private IdFilter ids = new IdFilter();
  private CountMin events = new CountMin();
  private boolean knowsIds = true;

  void add(TypedStatement row, Figures counted) {
    statements.add(row.id());
    retype(row);
    if (row.statement().isMined()) {
      byFamily.merge(cellOf(row.statement()), counted, Figures::plus);
    }
    if (knowsIds) {
      ids.add(row.id());
      events.add(row.id(), counted.events());
    }
  }

  /** Records a statement under its current type, before its row is evicted or changes type. */
  void retype(TypedStatement row) {
    counterOf(row.type()).add(row.id());
  }

  void add(EvictedRows other) {
    statements.add(other.statements);
    other.statementsByType.forEach((type, counter) -> counterOf(type).add(counter));
    other.byFamily.forEach((cell, figures) -> byFamily.merge(cell, figures, Figures::plus));
    if (other.hasLostIds()) {
      forgetIds();
    } else if (knowsIds) {
      ids.add(other.ids);
      events.add(other.events);
    }
  }

  void reweigh(WeightChange change) {
    byFamily.replaceAll(
        (cell, old) -> old.withWeight(change.atMost(cell >= FAMILY_CELLS / 2, old)));
  }

  /** Drops the id filter and the Count-Min sketch for good, to save memory. */
  void forgetIds() {
    ids = new IdFilter();
    events = new CountMin();
    knowsIds = false;
  }

  boolean isEmpty() {
    return statements.isEmpty();
  }

  boolean mightContain(long id) {
    return hasLostIds() || ids.mightContain(id);
  }

  /**
   * Returns the chance that {@link #mightContain} says yes to a statement that was never evicted.
   */
  double falsePositiveRate() {
    return hasLostIds() ? 1 : ids.falsePositiveRate();
  }

  boolean isSaturated() {
    return hasLostIds() || ids.isSaturated();
  }

  /** Returns an upper bound on the events that were evicted under this id. */
  long eventsAtMost(long id) {
    return hasLostIds() ? Long.MAX_VALUE : ids.mightContain(id) ? events.estimate(id) : 0;
  }

  /**
   * Returns an upper bound on what was evicted under any template that could fold into {@code
   * built}.
   */
  Figures ofFamily(Statement built) {
    if (Folding.isFlood(built)) {
      // A catch-all template unites statements of any family, so everything evicted from its tier
      // of levels may belong to it.
      return byFamily.entrySet().stream()
          .filter(cell -> cell.getKey() >= FAMILY_CELLS / 2 == built.level().isSevere())
          .map(Map.Entry::getValue)
          .reduce(Figures.ZERO, Figures::plus);
    }
    return byFamily.getOrDefault(cellOf(built), Figures.ZERO);
  }

  /** Whether any mined statement was evicted from the ranking that holds this level. */
  boolean hasMined(Level level) {
    return byFamily.keySet().stream()
        .anyMatch(cell -> (cell >= FAMILY_CELLS / 2) == level.isSevere());
  }

  DistinctCounter copyOfStatements() {
    return copy(statements);
  }

  DistinctCounter copyOfStatements(String type) {
    return copy(statementsByType.getOrDefault(type, new DistinctCounter()));
  }

  void writeTo(WireOutput out) {
    statements.writeTo(out);
    out.map(statementsByType, WireOutput::text, (to, counter) -> counter.writeTo(to));
    out.map(byFamily, (to, cell) -> to.number(cell), (to, figures) -> figures.writeTo(to));
    out.flag(knowsIds);
    ids.writeTo(out);
    events.writeTo(out);
  }

  void readFrom(WireInput in) throws WireFormatException {
    statements.add(DistinctCounter.readFrom(in));
    for (int left = in.count("types", MAX_TYPES); left > 0; left--) {
      counterOf(in.text()).add(DistinctCounter.readFrom(in));
    }
    for (int left = in.count("families", FAMILY_CELLS); left > 0; left--) {
      byFamily.put((int) (in.number() % FAMILY_CELLS), Figures.readFrom(in));
    }
    knowsIds = in.flag();
    ids = IdFilter.readFrom(in);
    events = CountMin.readFrom(in);
  }

  private boolean hasLostIds() {
    return !knowsIds && !isEmpty();
  }

  private DistinctCounter counterOf(String type) {
    return BoundedMaps.entry(statementsByType, type, MAX_TYPES, DistinctCounter::new);
  }

  private static int cellOf(Statement built) {
    int half = FAMILY_CELLS / 2;
    return ((int) built.family() & (half - 1)) + (built.level().isSevere() ? half : 0);
  }

  private static DistinctCounter copy(DistinctCounter counter) {
    DistinctCounter copy = new DistinctCounter();
    copy.add(counter);
    return copy;
  }
}
