package dev.logcensus.internal.metrics;

import dev.logcensus.internal.metrics.MonotonicCounters.StatementCounter;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * Decides which statements get metric series of their own. A statement has them only while it
 * matters. Their number is capped and few are added in any hour, so that label cardinality stays
 * bounded.
 */
final class SeriesSelector {

  /**
   * Each statement that is added makes a new set of series. To bound that churn, their budget grows
   * by one a minute, up to this many.
   */
  static final int MAX_BUDGET = 60;

  private static final double MILLIS_PER_CHANGE = 60_000;

  /**
   * The last 30 of the budget are for new or surging statements and floods, and the last 10 for
   * floods alone.
   */
  private static final int RESERVE_FOR_NOTABLE = 30;

  private static final int RESERVE_FOR_FLOODS = 10;

  /** The share that counts as a flood. */
  private static final double FLOOD_SHARE = 0.05;

  /**
   * A statement replaces another only with twice its score, so that two close ones do not keep
   * swapping.
   */
  private static final double MARGIN = 2;

  /**
   * A statement gets series with this share and so many recent events, and loses them with half.
   */
  private static final double LEAST_SHARE = 0.01;

  private static final int LEAST_EVENTS = 20;

  /**
   * A statement that could have series.
   *
   * @param share of recent logging
   * @param events in the last five minutes
   */
  record Candidate(
      StatementCounter counter, double share, long events, boolean isNew, boolean isSurging) {
    boolean matters(double margin) {
      return isNew
          || isSurging
          || (margin * share >= LEAST_SHARE && margin * events >= LEAST_EVENTS);
    }
  }

  private record Scored(Candidate candidate, double score) {
    long id() {
      return candidate.counter.id();
    }

    /** With few places, each incumbent may have a larger share than any new statement. */
    boolean isNotable() {
      return candidate.isNew || candidate.isSurging;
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
  private int filled;

  /** {@code candidates} must include every statement that has series. */
  void update(List<Candidate> candidates, int capacity, long elapsedMillis) {
    budget = Math.min(MAX_BUDGET, budget + elapsedMillis / MILLIS_PER_CHANGE);
    List<Scored> ranked =
        highestFirst(
            candidates.stream()
                .filter(it -> it.matters(has(it.counter.id()) ? MARGIN : 1))
                .toList(),
            Math.max(1, capacity / 2));
    List<Scored> incumbents =
        new ArrayList<>(ranked.stream().filter(c -> has(c.id())).limit(capacity).toList());
    selected.keySet().retainAll(incumbents.stream().map(Scored::id).toList());
    for (Scored scored : ranked) {
      if (has(scored.id())) {
        if (!scored.type().equals(typeOf(scored.id())) && spend(RESERVE_FOR_FLOODS)) {
          selected.put(scored.id(), scored.type());
        }
      } else if (selected.size() < capacity
          ? isFirstFill(capacity) || spendOn(scored)
          : evictLowest(incumbents, scored)) {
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
    if (incumbents.isEmpty() || !outranks(scored, incumbents.get(incumbents.size() - 1))) {
      return false;
    }
    if (!spendOn(scored)) {
      return false;
    }
    selected.remove(incumbents.remove(incumbents.size() - 1).id());
    return true;
  }

  private static boolean outranks(Scored scored, Scored incumbent) {
    return scored.isNotable() != incumbent.isNotable()
        ? scored.isNotable()
        : scored.score >= MARGIN * incumbent.score;
  }

  /** Filling each place once is no churn. */
  private boolean isFirstFill(int capacity) {
    boolean isFree = filled < capacity;
    filled += isFree ? 1 : 0;
    return isFree;
  }

  private boolean spendOn(Scored scored) {
    return spend(
        scored.candidate.share >= FLOOD_SHARE
            ? 0
            : scored.score >= FLOOD_SHARE ? RESERVE_FOR_FLOODS : RESERVE_FOR_NOTABLE);
  }

  private boolean spend(int reserve) {
    if (budget < reserve + 1) {
      return false;
    }
    budget--;
    return true;
  }

  /**
   * Scores {@code mostBoosted} new statements, and as many surging ones, as floods however rare
   * they are.
   */
  private static List<Scored> highestFirst(List<Candidate> candidates, int mostBoosted) {
    List<Scored> ranked = new ArrayList<>(candidates.size());
    int newOnes = 0;
    int surging = 0;
    for (Candidate candidate : candidates.stream().sorted(HEAVIEST_FIRST).toList()) {
      boolean boosted =
          candidate.share < FLOOD_SHARE
              && ((candidate.isNew && newOnes++ < mostBoosted)
                  || (candidate.isSurging && surging++ < mostBoosted));
      ranked.add(new Scored(candidate, boosted ? FLOOD_SHARE : candidate.share));
    }
    ranked.sort(
        Comparator.comparing(Scored::isNotable).thenComparingDouble(Scored::score).reversed());
    return ranked;
  }
}
