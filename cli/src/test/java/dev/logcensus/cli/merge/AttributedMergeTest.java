package dev.logcensus.cli.merge;

import static dev.logcensus.internal.snapshot.Snapshots.info;
import static dev.logcensus.internal.snapshot.Snapshots.pieces;
import static org.assertj.core.api.Assertions.assertThat;

import dev.logcensus.internal.snapshot.Snapshot;
import dev.logcensus.internal.snapshot.SnapshotCandidate;
import dev.logcensus.internal.snapshot.SnapshotSelection;
import dev.logcensus.internal.snapshot.Snapshots;
import dev.logcensus.internal.snapshot.TimeRange;
import dev.logcensus.internal.summary.Measure;
import dev.logcensus.internal.summary.Summary;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class AttributedMergeTest {
  @Test
  void findsTheLeaderOfAStatementThatIsMinorOnEachOf200Instances() throws IOException {
    List<Snapshot> snapshots = new ArrayList<>();
    for (int run = 0; run < 200; run++) {
      Summary summary = new Summary(0.005);
      for (int i = 0; i < 620; i++) {
        Snapshots.add(summary, info("Own " + run + " " + i), i < 20 ? 1000 : 1 + i % 7);
      }
      Snapshots.add(summary, info("Everywhere"), run == 77 ? 990 : 900);
      snapshots.add(Snapshots.of(run, 0, 1, summary));
    }

    InstanceShare leader =
        merge(snapshots).leader(info("Everywhere").id(), Measure.EVENTS).orElseThrow();

    assertThat(leader.instance()).isEqualTo("pod-77");
    assertThat(leader.figures().events()).isEqualTo(990);
  }

  @Test
  void instancesAreRankedOverAllTheirSnapshots() throws IOException {
    AttributedMerge merged = merge(List.of(pieces(1, 0, 2), pieces(2, 1, 4), pieces(1, 2, 4)));

    assertThat(merged.instances(Measure.EVENTS))
        .extracting(share -> share.instance() + "=" + share.figures().events())
        .containsExactly("pod-1=40", "pod-2=30");
    assertThat(merged.leader(info("Tick").id(), Measure.BYTES))
        .contains(merged.instances(Measure.BYTES).get(0));
  }

  private static AttributedMerge merge(List<Snapshot> snapshots) throws IOException {
    List<SnapshotCandidate> inputs =
        snapshots.stream().map(snapshot -> SnapshotCandidate.of("file", snapshot)).toList();
    return AttributedMerge.of(SnapshotSelection.of(inputs, TimeRange.ALL));
  }
}
