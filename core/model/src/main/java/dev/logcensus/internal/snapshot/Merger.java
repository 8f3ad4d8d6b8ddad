package dev.logcensus.internal.snapshot;

import dev.logcensus.internal.summary.Summary;
import java.util.List;

/**
 * Adds up snapshots as they arrive, without counting any event twice. Of two that share events the
 * first wins; where all are known beforehand, {@link SnapshotSelection} makes the better choice.
 * Memory does not grow with the number of snapshots, beyond one {@link Part} for each run. Not
 * thread-safe.
 */
public final class Merger {
  /** What became of a snapshot. */
  public enum Outcome {
    COUNTED,
    /** All its events were already counted. */
    DUPLICATE,
    /** Some of its events were already counted. A summary cannot be split, so it was left out. */
    OVERLAP
  }

  private final PartSet coverage = new PartSet();
  private final Summary sum = new Summary();

  public Outcome add(Snapshot snapshot) {
    if (coverage.touches(snapshot.parts())) {
      return coverage.contains(snapshot.parts()) ? Outcome.DUPLICATE : Outcome.OVERLAP;
    }
    coverage.add(snapshot.parts());
    sum.add(snapshot.summary());
    return Outcome.COUNTED;
  }

  /** Returns a snapshot of all that was added so far. More may be added afterwards. */
  public Snapshot snapshot() {
    Summary copy = sum.copy();
    copy.fold(List.of());
    return new Snapshot(coverage.parts(), copy);
  }

  /** Returns the running sum itself, not a copy, and without applying {@link Summary#fold}. */
  public Summary sum() {
    return sum;
  }
}
