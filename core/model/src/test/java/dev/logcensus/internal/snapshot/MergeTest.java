package dev.logcensus.internal.snapshot;

import static dev.logcensus.internal.snapshot.Snapshots.MINUTE;
import static dev.logcensus.internal.snapshot.Snapshots.START;
import static dev.logcensus.internal.snapshot.Snapshots.add;
import static dev.logcensus.internal.snapshot.Snapshots.events;
import static dev.logcensus.internal.snapshot.Snapshots.info;
import static dev.logcensus.internal.snapshot.Snapshots.pieces;
import static org.assertj.core.api.Assertions.assertThat;

import dev.logcensus.internal.report.Order;
import dev.logcensus.internal.report.Query;
import dev.logcensus.internal.report.Report;
import dev.logcensus.internal.snapshot.Merger.Outcome;
import dev.logcensus.internal.summary.Row;
import dev.logcensus.internal.summary.Summary;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;

class MergeTest {
  private static final double EPSILON = 0.005;

  @Test
  void twentyFirstOnEachOf200InstancesComesFirstInsideItsBoundsInAnyOrder() throws IOException {
    Map<String, Long> truth = new HashMap<>();
    List<SnapshotCandidate> inputs = new ArrayList<>();
    Random random = new Random(5);
    for (int run = 0; run < 200; run++) {
      Map<String, Long> own = new HashMap<>();
      for (int i = 0; i < 620; i++) {
        own.put("Own " + run + " " + i, i < 20 ? 1000L + random.nextInt(99) : 1L + i % 7);
      }
      own.put("Everywhere", run == 77 ? 990L : 900L);
      Summary summary = new Summary(EPSILON);
      own.forEach((template, events) -> add(summary, info(template), events));
      own.forEach((template, events) -> truth.merge(template, events, Long::sum));
      Snapshot snapshot = Snapshots.of(run, 0, 1, summary);
      assertThat(ranked(snapshot).get(20).statement().template()).isEqualTo("Everywhere");
      inputs.add(SnapshotCandidate.of("file-" + run, snapshot));
    }

    MergeResult merged = SnapshotSelection.of(inputs, TimeRange.ALL).merge();

    List<Row> rows = ranked(merged.snapshot());
    assertThat(rows.get(0).statement().template()).isEqualTo("Everywhere");
    long total = truth.values().stream().mapToLong(Long::longValue).sum();
    assertThat(events(merged.snapshot())).isEqualTo(total);
    for (Row row : rows) {
      assertThat(truth.get(row.statement().template()))
          .isBetween(row.counted().events(), row.upper().events());
      assertThat(row.error().events()).isLessThanOrEqualTo((long) (EPSILON * total));
    }

    Collections.shuffle(inputs, random);
    assertThat(SnapshotCodec.encode(SnapshotSelection.of(inputs, TimeRange.ALL).merge().snapshot()))
        .isEqualTo(SnapshotCodec.encode(merged.snapshot()));
  }

  @Test
  void copiesAndContainedSnapshotsCountOnceAndARunBecomesOnePart() throws IOException {
    MergeResult merged =
        select(pieces(1, 0, 1), pieces(1, 0, 3), pieces(1, 4, 5), pieces(1, 3, 4), pieces(1, 3, 4))
            .merge();

    assertThat(events(merged.snapshot())).isEqualTo(50);
    assertThat(merged.selection().duplicates()).hasSize(2);
    assertThat(merged.selection().overlaps()).isEmpty();
    assertThat(merged.snapshot().parts()).isEqualTo(pieces(1, 0, 5).parts());
  }

  @Test
  void ofTwoThatPartlyOverlapTheLargerCountsAndTheOtherIsNamed() throws IOException {
    SnapshotSelection selection = select(pieces(1, 0, 3), pieces(1, 2, 7), pieces(2, 0, 3));

    assertThat(events(selection.merge().snapshot())).isEqualTo(80);
    assertThat(selection.overlaps()).extracting(SnapshotCandidate::name).containsExactly("0");
  }

  @Test
  void aRunsOwnFilesWinOverALiveReadingThatCutsAcrossThem() throws IOException {
    Part cut = pieces(1, 1, 5).parts().get(0);
    Part live = new Part(cut.source(), 0, 1, 5, cut.fromMillis(), cut.toMillis(), cut.total());
    Snapshot reading = new Snapshot(List.of(live), pieces(1, 1, 5).summary());

    SnapshotSelection selection =
        select(reading, pieces(1, 0, 2), pieces(1, 2, 4), pieces(1, 4, 6));

    assertThat(events(selection.merge().snapshot())).isEqualTo(60);
    assertThat(selection.overlaps()).isEmpty();
  }

  @Test
  void aRangeTakesWhatReachesIntoItAsASeriesInTimeOrder() throws IOException {
    List<SnapshotCandidate> all =
        select(pieces(1, 4, 6), pieces(1, 0, 2), pieces(1, 6, 8), pieces(1, 2, 4)).counted();
    List<Long> starts = new ArrayList<>();

    SnapshotSelection.of(all, new TimeRange(START + 2 * MINUTE, START + 5 * MINUTE))
        .forEach(snapshot -> starts.add((snapshot.fromMillis() - START) / MINUTE));

    assertThat(starts).containsExactly(2L, 4L);
  }

  @Test
  void aStreamIsToldWhatBecameOfEachSnapshot() {
    Merger merger = new Merger();

    assertThat(merger.add(pieces(1, 0, 2))).isEqualTo(Outcome.COUNTED);
    Snapshot early = merger.snapshot();
    assertThat(merger.add(pieces(1, 1, 2))).isEqualTo(Outcome.DUPLICATE);
    assertThat(merger.add(pieces(1, 1, 3))).isEqualTo(Outcome.OVERLAP);
    assertThat(merger.add(pieces(1, 3, 4))).isEqualTo(Outcome.COUNTED);

    assertThat(events(early)).isEqualTo(20);
    assertThat(events(merger.snapshot())).isEqualTo(30);
    assertThat(merger.snapshot().coveredMillis()).isEqualTo(3 * MINUTE);
  }

  private static SnapshotSelection select(Snapshot... snapshots) {
    List<SnapshotCandidate> inputs = new ArrayList<>();
    for (Snapshot snapshot : snapshots) {
      inputs.add(SnapshotCandidate.of(Integer.toString(inputs.size()), snapshot));
    }
    return SnapshotSelection.of(inputs, TimeRange.ALL);
  }

  private static List<Row> ranked(Snapshot snapshot) {
    return Report.of("all", snapshot, Query.top(Order.EVENTS, Integer.MAX_VALUE)).rows();
  }
}
