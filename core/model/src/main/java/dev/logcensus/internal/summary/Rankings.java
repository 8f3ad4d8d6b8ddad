package dev.logcensus.internal.summary;

import dev.logcensus.internal.sketch.DistinctCounter;
import dev.logcensus.internal.sketch.Wfic;
import dev.logcensus.internal.statement.Level;
import dev.logcensus.internal.statement.Statement;
import dev.logcensus.internal.statement.Statement.Origin;
import dev.logcensus.internal.wire.WireFormatException;
import dev.logcensus.internal.wire.WireInput;
import dev.logcensus.internal.wire.WireOutput;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;

/**
 * Tracks the heaviest statements of a {@link Summary} by each measure. WARN and above have a {@link
 * Wfic} of their own (the "severe" tier), so a flood at lower levels can neither evict one of them
 * nor widen its error.
 */
final class Rankings {
  private final EvictedRows evicted = new EvictedRows();
  private final Wfic<TypedStatement> routine;
  private final Wfic<TypedStatement> severe;
  private final List<Wfic<TypedStatement>> tiers;

  Rankings(double epsilon) {
    Wfic.Policy<TypedStatement> policy =
        new Wfic.Policy<>() {
          @Override
          public TypedStatement combine(TypedStatement held, TypedStatement arriving) {
            if (!held.type().equals(arriving.type())) {
              evicted.retype(held);
            }
            return held.updatedBy(arriving);
          }

          @Override
          public void evicted(Wfic<TypedStatement> from, int row) {
            evicted.add(from.item(row), counted(from, row));
          }
        };
    routine = new Wfic<>(epsilon, Measure.ALL.size(), policy);
    severe = new Wfic<>(epsilon, Measure.ALL.size(), policy);
    tiers = List.of(routine, severe);
  }

  @SuppressWarnings("ReferenceEquality") // The identity check is only a fast path.
  void add(Statement statement, String type, Figures figures) {
    Wfic<TypedStatement> tier = tierOf(statement.level());
    int row = tier.find(statement.id());
    if (row < 0) {
      row = tier.rowFor(statement.id(), new TypedStatement(statement, type));
    } else if (tier.item(row).statement().origin() != statement.origin()
        || tier.item(row).type() != type) {
      tier.offer(row, new TypedStatement(statement, type));
    }
    tier.add(row, Measure.EVENTS.ordinal(), figures.events());
    tier.add(row, Measure.BYTES.ordinal(), figures.bytes());
    tier.add(row, Measure.WEIGHT.ordinal(), figures.weight());
  }

  void add(Rankings other) {
    routine.add(other.routine);
    severe.add(other.severe);
    evicted.add(other.evicted);
  }

  void regroup(UnaryOperator<Statement> change) {
    for (Wfic<TypedStatement> tier : tiers) {
      tier.regroup(
          row -> new TypedStatement(change.apply(row.statement()), row.type()), TypedStatement::id);
    }
  }

  void reweigh(WeightChange change) {
    int lane = Measure.WEIGHT.ordinal();
    for (Wfic<TypedStatement> tier : tiers) {
      for (int row = 0; row < tier.size(); row++) {
        TypedStatement item = tier.item(row);
        Figures counted = counted(tier, row);
        long error = change.error(item, counted, missed(tier, row));
        tier.restate(row, lane, change.counted(item, counted), error);
      }
    }
    routine.restateFloor(lane, change.atMost(false, floor(Level.INFO)));
    severe.restateFloor(lane, change.atMost(true, floor(Level.WARN)));
    evicted.reweigh(change);
  }

  /** Evicts the lightest rows of the fuller tier until all fits in {@code bytes}. */
  void compact(long bytes) {
    trim();
    while (footprint() > bytes && routine.size() + severe.size() > 0) {
      Wfic<TypedStatement> tier = routine.size() * 2 >= severe.size() ? routine : severe;
      int before = tier.size();
      // A row stays if it ranks high by any measure, so the first try may evict nothing.
      for (int rows = before; tier.size() == before; ) {
        rows = Math.max(1, rows * 3 / 4);
        tier.reduce(rows);
      }
      tier.trim();
    }
  }

  /** Releases unused capacity and rebuilds the row indexes. */
  void trim() {
    tiers.forEach(Wfic::trim);
  }

  /** Returns the sum of the rows of each level. */
  Map<Level, Figures> listed() {
    Map<Level, Figures> listed = new EnumMap<>(Level.class);
    Level.ALL.forEach(level -> listed.put(level, Figures.ZERO));
    for (Wfic<TypedStatement> tier : tiers) {
      for (int row = 0; row < tier.size(); row++) {
        listed.merge(tier.item(row).statement().level(), counted(tier, row), Figures::plus);
      }
    }
    return listed;
  }

  EvictedRows evicted() {
    return evicted;
  }

  /** The id filter covers all levels, but a tier whose floor is 0 has never evicted a row. */
  boolean mightHaveEvicted(Statement statement) {
    return floor(statement.level()).events() > 0 && evicted.mightContain(statement.id());
  }

  boolean hasRow(long id) {
    return routine.find(id) >= 0 || severe.find(id) >= 0;
  }

  /** Returns the most that a statement of this level without a row can have. */
  Figures floor(Level level) {
    return Figures.of(measure -> tierOf(level).floor(measure.ordinal()));
  }

  List<Statement> statements() {
    return items().stream().map(TypedStatement::statement).toList();
  }

  /**
   * Returns the rows. Their errors do not yet allow for shed events; {@link ShedShares} adds that.
   */
  List<Row> rows() {
    List<Row> rows = new ArrayList<>(routine.size() + severe.size());
    for (Wfic<TypedStatement> tier : tiers) {
      for (int row = 0; row < tier.size(); row++) {
        TypedStatement item = tier.item(row);
        Figures counted = counted(tier, row);
        rows.add(new Row(item.statement(), item.type(), counted, error(tier, row), counted));
      }
    }
    return rows;
  }

  long distinct() {
    return evicted.isEmpty()
        ? routine.size() + severe.size()
        : distinct(evicted.copyOfStatements(), items());
  }

  long distinct(String type) {
    List<TypedStatement> ofType = items().stream().filter(row -> row.type().equals(type)).toList();
    DistinctCounter gone = evicted.copyOfStatements(type);
    return gone.isEmpty() ? ofType.size() : distinct(gone, ofType);
  }

  void writeTo(WireOutput out) {
    tiers.forEach(tier -> tier.writeTo(out, TypedStatement::writeTo));
    evicted.writeTo(out);
  }

  void readFrom(WireInput in) throws WireFormatException {
    for (Wfic<TypedStatement> tier : tiers) {
      tier.readFrom(in, TypedStatement::readFrom, TypedStatement::id);
      for (int row = 0; row < tier.size(); row++) {
        if (!tier.equals(tierOf(tier.item(row).statement().level()))) {
          throw new WireFormatException("a row is stored under the wrong level");
        }
      }
    }
    evicted.readFrom(in);
  }

  private Figures error(Wfic<TypedStatement> tier, int row) {
    Statement statement = tier.item(row).statement();
    // Before a template was learned, its events may have been counted and evicted under any number
    // of other templates.
    return statement.origin() == Origin.LEARNED ? evicted.ofFamily(statement) : missed(tier, row);
  }

  long footprint() {
    return routine.footprint()
        + severe.footprint()
        + items().stream().mapToLong(item -> TypedStatement.footprint(item.statement())).sum();
  }

  private List<TypedStatement> items() {
    List<TypedStatement> items = new ArrayList<>(routine.size() + severe.size());
    for (Wfic<TypedStatement> tier : tiers) {
      for (int row = 0; row < tier.size(); row++) {
        items.add(tier.item(row));
      }
    }
    return items;
  }

  private Wfic<TypedStatement> tierOf(Level level) {
    return level.isSevere() ? severe : routine;
  }

  private static long distinct(DistinctCounter gone, List<TypedStatement> present) {
    present.forEach(row -> gone.add(row.id()));
    return Math.max(present.size(), gone.estimate());
  }

  private static Figures missed(Wfic<TypedStatement> tier, int row) {
    return Figures.of(measure -> tier.error(row, measure.ordinal()));
  }

  private static Figures counted(Wfic<TypedStatement> tier, int row) {
    return Figures.of(measure -> tier.counted(row, measure.ordinal()));
  }
}
