package dev.logcensus.internal.metrics;

import dev.logcensus.internal.metrics.MonotonicCounters.StatementCounter;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * Decides which statements get metric series of their own. Their number is fixed and few are
 * replaced in any hour, so that label cardinality stays bounded.
 */
final class SeriesSelector {
  static final int CAPACITY = 50;

  /**
   * Each replacement makes a new set of series. To bound that churn, the budget of replacements
   * grows by one a minute, up to this many.
   */
  static final int MAX_BUDGET = 60;

  private static final double MILLIS_PER_CHANGE = 60_000;

  /**
   * The last 30 of the budget are for new or surging statements and floods, and the last 10 for
   * floods alone.
   */
  private static final int RESERVE_FOR_NOTABLE = 30;

  private static final int RESERVE_FOR_FLOODS = 10;

  /**
   * The share that counts as a flood. It can always replace the lightest of 50, which has at most
   * 2%.
   */
  private static final double FLOOD_SHARE = 0.05;

  /**
   * This many new statements, and as many surging ones, are scored as floods however rare they are.
   */
  private static final int MAX_BOOSTED = 10;

  /**
   * A statement replaces another only with twice its score and a little more, so that two close
   * ones do not keep swapping.
   */
  private static final double MARGIN = 2;

  private static final double LEAST_SHARE = 0.001;

  /**
   * A statement that could have series.
   *
   * @param share of recent logging
   */
  record Candidate(StatementCounter counter, double share, boolean isNew, boolean isSurging) {}

  private record Scored(Candidate candidate, double score) {
    long id() {
      return candidate.counter.id();
    }

    String type() {
      return candidate.counter.row().type();
    }
  }

  private static final Comparator<Candidate> HEAVIEST_FIRST =
      Comparator.comparingDouble(Candidate::share)
          .thenComparingLong(candidate -> candidate.counter.total().weight())
          .thenComparingLong(candidate -> candidate.counter.id())
          .reversed();

  /** The type label of each statement that has series, by id. */
  private final Map<Long, String> selected = new HashMap<>();

  private double budget = MAX_BUDGET;

  /** {@code candidates} must include every statement that has series. */
  void update(List<Candidate> candidates, long elapsedMillis) {
    budget = Math.min(MAX_BUDGET, budget + elapsedMillis / MILLIS_PER_CHANGE);
    List<Scored> ranked = highestFirst(candidates);
    List<Scored> incumbents = new ArrayList<>(ranked.stream().filter(c -> has(c.id())).toList());
    for (Scored scored : ranked) {
      if (has(scored.id())) {
        if (!scored.type().equals(typeOf(scored.id())) && spend(RESERVE_FOR_FLOODS)) {
          selected.put(scored.id(), scored.type());
        }
      } else if (selected.size() < CAPACITY || evictLowest(incumbents, scored)) {
        selected.put(scored.id(), scored.type());
      }
    }
  }

  boolean has(long id) {
    return selected.containsKey(id);
  }

  String typeOf(long id) {
    return Objects.requireNonNull(selected.get(id));
  }

  private boolean evictLowest(List<Scored> incumbents, Scored scored) {
    if (incumbents.isEmpty()
        || scored.score < MARGIN * incumbents.get(incumbents.size() - 1).score + LEAST_SHARE) {
      return false;
    }
    int reserve =
        scored.candidate.share >= FLOOD_SHARE
            ? 0
            : scored.score >= FLOOD_SHARE ? RESERVE_FOR_FLOODS : RESERVE_FOR_NOTABLE;
    if (!spend(reserve)) {
      return false;
    }
    selected.remove(incumbents.remove(incumbents.size() - 1).id());
    return true;
  }

  private boolean spend(int reserve) {
    if (budget < reserve + 1) {
      return false;
    }
    budget--;
    return true;
  }

  private static List<Scored> highestFirst(List<Candidate> candidates) {
    List<Scored> ranked = new ArrayList<>(candidates.size());
    int newOnes = 0;
    int surging = 0;
    for (Candidate candidate : candidates.stream().sorted(HEAVIEST_FIRST).toList()) {
      boolean boosted =
          candidate.share < FLOOD_SHARE
              && ((candidate.isNew && newOnes++ < MAX_BOOSTED)
                  || (candidate.isSurging && surging++ < MAX_BOOSTED));
      ranked.add(new Scored(candidate, boosted ? FLOOD_SHARE : candidate.share));
    }
    ranked.sort(Comparator.comparingDouble(Scored::score).reversed());
    return ranked;
  }
}
