package dev.logcensus.internal.snapshot;

import dev.logcensus.internal.summary.Measure;
import java.util.List;
import java.util.Optional;

/** The sum of a selection, and who contributed to it. */
public final class MergeResult {
  private final Snapshot snapshot;
  private final SnapshotSelection selection;
  private final TopContributors leaders;

  MergeResult(Snapshot snapshot, SnapshotSelection selection, TopContributors leaders) {
    this.snapshot = snapshot;
    this.selection = selection;
    this.leaders = leaders;
  }

  public Snapshot snapshot() {
    return snapshot;
  }

  public SnapshotSelection selection() {
    return selection;
  }

  /** Exact, the largest first. */
  public List<InstanceShare> instances(Measure by) {
    return InstanceShare.of(snapshot.parts(), by);
  }

  /**
   * The instance that is known to add most to a statement, with lower bounds. Empty if the
   * statement came only in snapshots that already held several instances.
   */
  public Optional<InstanceShare> leader(long statementId, Measure by) {
    return leaders.of(statementId, by);
  }
}
