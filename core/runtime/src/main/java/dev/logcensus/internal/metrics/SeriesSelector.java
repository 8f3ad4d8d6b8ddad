package dev.logcensus.internal.metrics;

import dev.logcensus.internal.metrics.MonotonicCounters.Account;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Decides which statements have series: a fixed number, and few changes in any hour. */
final class SeriesSelector {
  static final int SEATS = 50;

  /** Each change makes a new set of series. One is earned a minute, and this many can be saved. */
  static final int MOST_SAVED = 60;

  private static final double MILLIS_PER_CHANGE = 60_000;

  /** Saved changes that an ordinary statement must leave, and one that is new or surging. */
  private static final int KEPT_FROM_ORDINARY = 30;

  private static final int KEPT_FROM_NOTABLE = 10;

  /** Over twice the 2% that the lightest of 50 can have. */
  private static final double FLOOD_SHARE = 0.05;

  /** So many new statements, and as many surging ones, count as floods however rare they are. */
  private static final int MOST_FAVOURED = 10;

  private static final double MARGIN = 2;
  private static final double LEAST_SHARE = 0.001;

  /**
   * A statement that could have series.
   *
   * @param share of recent logging
   */
  record Candidate(Account account, double share, boolean isNew, boolean isSurging) {}

  private record Claim(Candidate candidate, double strength) {
    long id() {
      return candidate.account.id();
    }

    String type() {
      return candidate.account.row().type();
    }
  }

  private static final Comparator<Candidate> HEAVIEST_FIRST =
      Comparator.comparingDouble(Candidate::share)
          .thenComparingLong(candidate -> candidate.account.total().weight())
          .thenComparingLong(candidate -> candidate.account.id())
          .reversed();

  /** The type label of each seated id. */
  private final Map<Long, String> seats = new HashMap<>();

  private double saved = MOST_SAVED;

  /** {@code candidates} include all who are seated. */
  void update(List<Candidate> candidates, long elapsedMillis) {
    saved = Math.min(MOST_SAVED, saved + elapsedMillis / MILLIS_PER_CHANGE);
    List<Claim> claims = strongestFirst(candidates);
    List<Claim> seated = new ArrayList<>(claims.stream().filter(c -> has(c.id())).toList());
    for (Claim claim : claims) {
      if (has(claim.id())) {
        if (!claim.type().equals(typeOf(claim.id())) && spend(KEPT_FROM_NOTABLE)) {
          seats.put(claim.id(), claim.type());
        }
      } else if (seats.size() < SEATS || unseatWeakest(seated, claim)) {
        seats.put(claim.id(), claim.type());
      }
    }
  }

  boolean has(long id) {
    return seats.containsKey(id);
  }

  String typeOf(long id) {
    return Objects.requireNonNull(seats.get(id));
  }

  private boolean unseatWeakest(List<Claim> seated, Claim claim) {
    if (seated.isEmpty()
        || claim.strength < MARGIN * seated.get(seated.size() - 1).strength + LEAST_SHARE) {
      return false;
    }
    int kept =
        claim.candidate.share >= FLOOD_SHARE
            ? 0
            : claim.strength >= FLOOD_SHARE ? KEPT_FROM_NOTABLE : KEPT_FROM_ORDINARY;
    if (!spend(kept)) {
      return false;
    }
    seats.remove(seated.remove(seated.size() - 1).id());
    return true;
  }

  private boolean spend(int kept) {
    if (saved < kept + 1) {
      return false;
    }
    saved--;
    return true;
  }

  private static List<Claim> strongestFirst(List<Candidate> candidates) {
    List<Claim> claims = new ArrayList<>(candidates.size());
    int fresh = 0;
    int surging = 0;
    for (Candidate candidate : candidates.stream().sorted(HEAVIEST_FIRST).toList()) {
      boolean raised =
          candidate.share < FLOOD_SHARE
              && ((candidate.isNew && fresh++ < MOST_FAVOURED)
                  || (candidate.isSurging && surging++ < MOST_FAVOURED));
      claims.add(new Claim(candidate, raised ? FLOOD_SHARE : candidate.share));
    }
    claims.sort(Comparator.comparingDouble(Claim::strength).reversed());
    return claims;
  }
}
