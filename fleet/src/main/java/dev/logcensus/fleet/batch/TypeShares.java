package dev.logcensus.fleet.batch;

import static java.util.Comparator.comparingLong;

import dev.logcensus.internal.sketch.Saturating;
import dev.logcensus.internal.summary.Figures;
import java.util.Map;
import java.util.TreeMap;

/**
 * Holds the events of several log types, and bounds the new weight of a subset whose types are
 * unknown. {@link Reweighing} uses it for events that have no row.
 */
final class TypeShares {
  private final Map<String, Long> weights;

  /** The events of the types that get a new weight, by that weight, the heaviest first. */
  private final Map<Long, Long> changed = new TreeMap<>(comparingLong(weight -> -weight));

  private Figures kept = Figures.ZERO;
  private Figures all = Figures.ZERO;

  /** A type that is not in {@code weights} keeps the weight that it has. */
  TypeShares(Map<String, Long> weights) {
    this.weights = weights;
  }

  void add(String type, Figures figures) {
    Long weight = weights.get(type);
    if (weight == null) {
      kept = kept.plus(figures);
    } else if (figures.events() > 0) {
      changed.merge(weight, figures.events(), Saturating::add);
    }
    all = all.plus(figures);
  }

  /** Whether {@link #atMost} gives the exact weight, and not just a bound. */
  boolean isExact() {
    return changed.isEmpty() || (changed.size() == 1 && kept.events() == 0);
  }

  /**
   * Returns an upper bound on the new weight of any subset whose old figures were at most {@code
   * some}.
   */
  long atMost(Figures some) {
    long weight = Math.min(some.weight(), kept.weight());
    long left = some.events();
    for (Map.Entry<Long, Long> type : changed.entrySet()) {
      long events = Math.min(left, type.getValue());
      weight = Saturating.add(weight, Saturating.multiply(events, type.getKey()));
      left -= events;
    }
    return weight;
  }

  /**
   * Returns a lower bound on the new weight of any subset whose old figures were exactly {@code
   * some}.
   */
  long atLeast(Figures some) {
    return Math.max(0, atMost(all) - atMost(all.minus(some)));
  }
}
