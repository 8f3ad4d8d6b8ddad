package dev.logcensus.fleet.batch;

import static java.util.Comparator.comparingLong;

import dev.logcensus.internal.sketch.Saturating;
import dev.logcensus.internal.summary.Figures;
import java.util.Map;
import java.util.TreeMap;

/** Events of several types, and what some of them, of unknown types, can weigh by new weights. */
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

  /** Whether {@link #atMost} is the very weight of whatever it is given. */
  boolean isExact() {
    return changed.isEmpty() || (changed.size() == 1 && kept.events() == 0);
  }

  /** The new weight of any of these events that had no more than {@code some} before. */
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

  /** The new weight of any of these events that had just {@code some} before. */
  long atLeast(Figures some) {
    return Math.max(0, atMost(all) - atMost(all.minus(some)));
  }
}
