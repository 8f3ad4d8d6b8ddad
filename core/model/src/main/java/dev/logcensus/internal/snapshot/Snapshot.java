package dev.logcensus.internal.snapshot;

import static java.util.Comparator.comparingLong;

import dev.logcensus.internal.summary.Summary;
import java.util.List;

/**
 * A summary together with the JVMs and times that it covers. This is what a snapshot file holds.
 * The summary has been {@linkplain Summary#fold folded}, and must not be changed afterwards.
 */
public record Snapshot(List<Part> parts, Summary summary) {
  public long fromMillis() {
    return parts.stream().mapToLong(Part::fromMillis).min().orElse(0);
  }

  public long toMillis() {
    return parts.stream().mapToLong(Part::toMillis).max().orElse(0);
  }

  /** Returns the time during which at least one part was counting: what rates are divided by. */
  public long coveredMillis() {
    long covered = 0;
    long reached = Long.MIN_VALUE;
    for (Part part : parts.stream().sorted(comparingLong(Part::fromMillis)).toList()) {
      covered += Math.max(0, part.toMillis() - Math.max(part.fromMillis(), reached));
      reached = Math.max(reached, part.toMillis());
    }
    return covered;
  }

  /**
   * Whether it is known how long all events took. It is not if some are from a log without times.
   */
  public boolean hasRates() {
    return parts.stream().allMatch(Part::hasTimes);
  }
}
