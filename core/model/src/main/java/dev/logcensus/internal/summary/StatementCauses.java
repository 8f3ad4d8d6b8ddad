package dev.logcensus.internal.summary;

import static java.util.Comparator.comparingLong;

import dev.logcensus.internal.sketch.Saturating;
import dev.logcensus.internal.statement.Cause;
import dev.logcensus.internal.statement.CodeLocation;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The exception causes of one statement in {@link CauseCounts}, in order of first occurrence. */
final class StatementCauses {
  /** A hash of the statement's logger, level and exception, which folding does not change. */
  final long site;

  final boolean isSevere;
  private final Map<Long, CauseCount> byId = new LinkedHashMap<>(2);

  StatementCauses(long site, boolean isSevere) {
    this.site = site;
    this.isSevere = isSevere;
  }

  /** Returns whether the cause is new here. */
  boolean add(CauseCount more) {
    CauseCount held = byId.get(more.cause().id());
    byId.put(
        more.cause().id(),
        held == null
            ? more
            : new CauseCount(
                held.cause().under() != null || more.cause().under() == null
                    ? held.cause()
                    : more.cause(),
                Saturating.add(held.events(), more.events())));
    return held == null;
  }

  void setOwnFrame(long causeId, CodeLocation frame) {
    byId.computeIfPresent(
        causeId, (id, held) -> new CauseCount(held.cause().under(frame), held.events()));
  }

  Collection<CauseCount> counts() {
    return byId.values();
  }

  /**
   * Cuts the causes down to {@code capacity}, and returns the evicted ones. The latest and the
   * rarest stay beside the most frequent, since a new fault starts out both recent and rare.
   */
  List<CauseCount> shrinkTo(int capacity) {
    if (byId.size() <= capacity) {
      return List.of();
    }
    List<CauseCount> rest = new ArrayList<>(byId.values());
    Collections.reverse(rest);
    int third = capacity / 3;
    rest.subList(0, third).clear();
    rest.sort(comparingLong(CauseCount::events));
    List<CauseCount> evicted = rest.subList(third, rest.size() - (capacity - 2 * third));
    evicted.forEach(count -> byId.remove(count.cause().id()));
    return evicted;
  }

  long footprint() {
    return 160 + byId.values().stream().mapToLong(count -> footprint(count.cause())).sum();
  }

  static long footprint(Cause cause) {
    CodeLocation at = cause.at();
    CodeLocation under = cause.under();
    return 120L
        + cause.exception().length()
        + (at == null ? 0 : Sources.footprint(at))
        + (under == null ? 0 : Sources.footprint(under));
  }
}
