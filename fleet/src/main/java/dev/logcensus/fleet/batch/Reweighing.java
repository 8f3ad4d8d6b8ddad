package dev.logcensus.fleet.batch;

import dev.logcensus.internal.statement.Level;
import dev.logcensus.internal.summary.Figures;
import dev.logcensus.internal.summary.Row;
import dev.logcensus.internal.summary.Summary;
import dev.logcensus.internal.summary.Totals;
import dev.logcensus.internal.summary.TypedStatement;
import dev.logcensus.internal.summary.WeightChange;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Computes the figures of one summary when some log types are given other weights. */
final class Reweighing implements WeightChange {
  /*
   * Totals and rows know their events and type, so their new weights are exact. Errors and floors
   * have no type, but they bound a number of events, and the totals say which types the events
   * without a row have. The bounds can no longer be held to εW, where W is the total weight: a
   * statement that was evicted for being light may now be most of W.
   */

  private final Map<String, Long> weights = new HashMap<>();
  private final Totals totals;

  /** The events that are in no row, because they were evicted or shed under overload. */
  private final Map<Level, TypeShares> unlisted = new EnumMap<>(Level.class);

  /** All events of each level at which some row holds events from before its type changed. */
  private final Map<Level, TypeShares> retyped = new EnumMap<>(Level.class);

  private Reweighing(Map<String, Long> wanted, Totals totals, List<Row> rows) {
    this.totals = totals;
    weights.putAll(wanted);
    weights.keySet().removeIf(type -> weighed(type, totals.of(type)).equals(totals.of(type)));
    Totals listed = Totals.byType();
    rows.forEach(row -> listed.add(row.type(), row.statement().level(), row.counted()));
    Totals surplus = listed.minus(totals);
    Totals rest = totals.minus(listed);
    for (Level level : Level.ALL) {
      if (surplus.of(level).equals(Figures.ZERO)) {
        unlisted.put(level, shares(rest, level));
      } else {
        retyped.put(level, shares(totals, level));
      }
    }
  }

  /**
   * Gives the events of these types other weights, and returns whether that changed anything.
   * Totals stay exact and bounds true, but a bound on weight may now be as wide as that on events
   * times the largest weight among the events without a row.
   */
  static boolean apply(Summary summary, Map<String, Long> weights) {
    Reweighing change = new Reweighing(weights, summary.totals(), summary.rows());
    if (change.weights.isEmpty()) {
      return false;
    }
    summary.reweigh(change);
    return true;
  }

  @Override
  public Totals totals() {
    Totals weighed = Totals.byType();
    for (String type : totals.names()) {
      Level.ALL.forEach(level -> weighed.add(type, level, weighed(type, totals.of(type, level))));
    }
    return weighed;
  }

  /**
   * A logger's shed weight must be exact, so where its type is unknown it moves to {@link
   * Totals#ANY_LOGGER}.
   */
  @Override
  public Totals shed(Totals old) {
    Totals shed = Totals.byLogger();
    for (Level level : Level.ALL) {
      if (unknown(level).isExact()) {
        old.names().forEach(logger -> addShed(shed, logger, level, old.of(logger, level)));
      } else {
        addShed(shed, Totals.ANY_LOGGER, level, old.of(level));
      }
    }
    return shed;
  }

  @Override
  public long counted(TypedStatement row, Figures counted) {
    TypeShares mixed = retyped.get(row.statement().level());
    return mixed == null ? weighed(row.type(), counted).weight() : mixed.atLeast(counted);
  }

  @Override
  public long error(TypedStatement row, Figures counted, Figures error) {
    Level level = row.statement().level();
    return retyped.containsKey(level)
        ? unknown(level).atMost(counted.plus(error)) - counted(row, counted)
        : unknown(level).atMost(error);
  }

  @Override
  public long atMost(boolean severe, Figures old) {
    return Level.ALL.stream()
        .filter(level -> level.isSevere() == severe)
        .mapToLong(level -> unknown(level).atMost(old))
        .max()
        .orElseThrow();
  }

  private void addShed(Totals shed, String logger, Level level, Figures old) {
    if (!old.equals(Figures.ZERO)) {
      shed.add(logger, level, old.withWeight(unknown(level).atMost(old)));
    }
  }

  private TypeShares unknown(Level level) {
    return Objects.requireNonNull(retyped.getOrDefault(level, unlisted.get(level)));
  }

  private TypeShares shares(Totals byType, Level level) {
    TypeShares shares = new TypeShares(weights);
    byType.names().forEach(type -> shares.add(type, byType.of(type, level)));
    return shares;
  }

  private Figures weighed(String type, Figures old) {
    Long weight = weights.get(type);
    return weight == null ? old : Figures.weighted(old.events(), old.bytes(), weight);
  }
}
