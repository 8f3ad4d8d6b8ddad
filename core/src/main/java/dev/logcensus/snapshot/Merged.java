package dev.logcensus.snapshot;

import dev.logcensus.summary.Measure;
import java.util.List;
import java.util.Optional;

/** The sum of a selection, and who contributed to it. */
public final class Merged {
  private final Snapshot snapshot;
  private final Selection selection;
  private final Leaders leaders;

  Merged(Snapshot snapshot, Selection selection, Leaders leaders) {
    this.snapshot = snapshot;
    this.selection = selection;
    this.leaders = leaders;
  }

  public Snapshot snapshot() {
    return snapshot;
  }

  public Selection selection() {
    return selection;
  }

  /** Exact, the largest first. */
  public List<Share> instances(Measure by) {
    return Share.of(snapshot.parts(), by);
  }

  /**
   * The instance that is known to add most to a statement, with lower bounds. Empty if the
   * statement came only in snapshots that already held several instances.
   */
  public Optional<Share> leader(long statementId, Measure by) {
    return leaders.of(statementId, by);
  }
}
