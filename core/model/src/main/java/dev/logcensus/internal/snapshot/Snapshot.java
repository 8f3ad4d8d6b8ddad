package dev.logcensus.internal.snapshot;

import static java.util.Comparator.comparingLong;

import dev.logcensus.internal.summary.Summary;
import java.util.List;

/** A folded summary and what it covers. Nobody changes the summary once it is in a snapshot. */
public record Snapshot(List<Part> parts, Summary summary) {
  public long fromMillis() {
    return parts.stream().mapToLong(Part::fromMillis).min().orElse(0);
  }

  public long toMillis() {
    return parts.stream().mapToLong(Part::toMillis).max().orElse(0);
  }

  /** The time during which at least one part was counting: what rates are divided by. */
  public long coveredMillis() {
    long covered = 0;
    long reached = Long.MIN_VALUE;
    for (Part part : parts.stream().sorted(comparingLong(Part::fromMillis)).toList()) {
      covered += Math.max(0, part.toMillis() - Math.max(part.fromMillis(), reached));
      reached = Math.max(reached, part.toMillis());
    }
    return covered;
  }
}
