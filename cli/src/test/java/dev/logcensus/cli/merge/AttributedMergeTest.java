package dev.logcensus.cli.merge;

import static dev.logcensus.internal.snapshot.Snapshots.info;
import static dev.logcensus.internal.snapshot.Snapshots.pieces;
import static org.assertj.core.api.Assertions.assertThat;

import dev.logcensus.internal.report.Volume;
import dev.logcensus.internal.snapshot.Snapshot;
import dev.logcensus.internal.snapshot.SnapshotCandidate;
import dev.logcensus.internal.snapshot.SnapshotSelection;
import dev.logcensus.internal.snapshot.Snapshots;
import dev.logcensus.internal.snapshot.TimeRange;
import dev.logcensus.internal.summary.Figures;
import dev.logcensus.internal.summary.Measure;
import dev.logcensus.internal.summary.Summary;
import dev.logcensus.internal.summary.Suppressed;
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

  @Test
  void anInstanceIsNotBilledForWhatItNeverWrote() throws IOException {
    Summary limited = new Summary(0.001);
    limited.add(info("Tick"), "other", new Figures(9000, 1000, 9000));
    limited.suppressions().add(info("Tick"), new Suppressed(8900, 0, 89_000));
    Summary filtered = new Summary(0.001);
    Snapshots.add(filtered, info("Tick"), 300);
    filtered.add(info("Refused"), "other", new Figures(5000, 0, 5000));
    AttributedMerge apart =
        merge(
            List.of(
                Snapshots.of(1, 0, 1, limited), Snapshots.of(2, 0, 1, filtered), pieces(3, 0, 4)));

    for (AttributedMerge merged : List.of(apart, merge(List.of(apart.result().snapshot())))) {
      assertThat(merged.instances(Measure.EVENTS))
          .map(share -> share.instance() + "=" + merged.volumeOf(share).writtenEvents())
          .containsExactly("pod-1=100", "pod-2=300", "pod-3=40");
      assertThat(Volume.total(merged.result().snapshot().summary()).writtenEvents()).isEqualTo(440);
    }
    assertThat(apart.instances(Measure.EVENTS))
        .map(share -> apart.volumeOf(share).suppressed().events())
        .containsExactly(8900L, 0L, 0L);
  }
}
