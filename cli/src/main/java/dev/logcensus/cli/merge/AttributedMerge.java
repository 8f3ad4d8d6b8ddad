package dev.logcensus.cli.merge;

import static java.util.Comparator.comparing;

import dev.logcensus.internal.report.Volume;
import dev.logcensus.internal.snapshot.MergeResult;
import dev.logcensus.internal.snapshot.Merger;
import dev.logcensus.internal.snapshot.Snapshot;
import dev.logcensus.internal.snapshot.SnapshotCandidate;
import dev.logcensus.internal.snapshot.SnapshotSelection;
import dev.logcensus.internal.summary.Measure;
import java.io.IOException;
import java.util.List;
import java.util.Optional;

/** A sum of snapshots that also knows which instance contributed what. */
public final class AttributedMerge {
  private final MergeResult merged;
  private final TopContributors leaders;
  private final InstanceVolumes volumes;

  private AttributedMerge(MergeResult merged, TopContributors leaders) throws IOException {
    this.merged = merged;
    this.volumes = new InstanceVolumes(merged);
    this.leaders = leaders;
  }

  /** Loads the counted snapshots one at a time, and adds them up. */
  public static AttributedMerge of(SnapshotSelection selection) throws IOException {
    Merger merger = new Merger();
    TopContributors leaders = new TopContributors(merger.sum());
    for (SnapshotCandidate input :
        selection.counted().stream().sorted(comparing(TopContributors::instanceKey)).toList()) {
      Snapshot snapshot = input.loader().load();
      merger.add(snapshot);
      leaders.add(snapshot);
    }
    leaders.finish(merger.sum().fold(List.of()));
    return new AttributedMerge(new MergeResult(merger.snapshot(), selection), leaders);
  }

  public MergeResult result() {
    return merged;
  }

  /** Returns the exact share of each instance, the largest first. */
  public List<InstanceShare> instances(Measure by) {
    return InstanceShare.of(merged.snapshot().parts(), by);
  }

  /**
   * Returns the instance that is known to add most to a statement. Empty if the statement came only
   * in snapshots that already held several instances.
   */
  public Optional<InstanceShare> leader(long statementId, Measure by) {
    return leaders.of(statementId, by);
  }

  /** Returns the volume of one of the {@link #instances}, which says how much of it was written. */
  public Volume volumeOf(InstanceShare instance) {
    return volumes.of(instance);
  }
}
