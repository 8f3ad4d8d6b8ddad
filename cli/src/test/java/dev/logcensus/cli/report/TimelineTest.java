package dev.logcensus.cli.report;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.logcensus.internal.snapshot.MergeResult;
import dev.logcensus.internal.snapshot.Part;
import dev.logcensus.internal.snapshot.Snapshot;
import dev.logcensus.internal.snapshot.SnapshotCandidate;
import dev.logcensus.internal.snapshot.SnapshotSelection;
import dev.logcensus.internal.snapshot.Source;
import dev.logcensus.internal.snapshot.TimeRange;
import dev.logcensus.internal.statement.Level;
import dev.logcensus.internal.statement.Statement;
import dev.logcensus.internal.statement.Statement.Origin;
import dev.logcensus.internal.summary.Figures;
import dev.logcensus.internal.summary.Measure;
import dev.logcensus.internal.summary.Summary;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class TimelineTest {
  private static final long MINUTE = 60_000;
  private static final Statement TICK = Statement.literal("shop", Level.INFO, "Tick", null);

  private final List<SnapshotCandidate> inputs = new ArrayList<>();

  @Test
  void instancesAddUpAndCoarseSnapshotsAreSpreadAndGapsAreNoZeros() throws IOException {
    add(0, 3 * MINUTE, TICK, 300);
    add(2 * MINUTE, 3 * MINUTE, TICK, 7);
    add(4 * MINUTE, 5 * MINUTE, TICK, 20);
    add(5 * MINUTE, 5 * MINUTE + 30_000, TICK, 10);

    double[] rates = timeline().perMinute(Measure.EVENTS, Level.INFO);

    assertThat(rates).hasSize(6);
    assertThat(rates[3]).isNaN();
    rates[3] = 0;
    assertThat(rates).containsExactly(new double[] {100, 100, 107, 0, 20, 20}, within(1e-9));
  }

  @Test
  void aStepThatALogBarelyTouchesIsNoSpike() throws IOException {
    add(MINUTE - 50, MINUTE, TICK, 1);
    for (int minute = 1; minute < 5; minute++) {
      add(minute * MINUTE, (minute + 1) * MINUTE, TICK, 10);
    }
    add(5 * MINUTE, 5 * MINUTE + 1, TICK, 1);

    assertThat(timeline().perMinute(Measure.EVENTS, Level.INFO))
        .containsExactly(new double[] {1, 10, 10, 10, 10, 1}, within(1e-9));
  }

  @Test
  void aTrendFollowsAStatementIntoItsLearnedTemplate() throws IOException {
    add(0, MINUTE, built("No user alice", Origin.MASKED), 4);
    add(MINUTE, 2 * MINUTE, built("No user <*>", Origin.LEARNED), 9);
    MergeResult merged = merged();
    var rows = merged.snapshot().summary().rows();

    assertThat(rows).hasSize(1);
    assertThat(Timeline.of(merged, rows).perMinute(Measure.EVENTS, rows.get(0)))
        .containsExactly(4, 9);
  }

  @Test
  void readingsOfOneMomentHaveNoCourseInTime() throws IOException {
    add(0, 60 * MINUTE, TICK, 1);
    add(30 * MINUTE, 60 * MINUTE + 300, TICK, 1);

    assertThat(timeline()).isNull();
  }

  @Test
  void aMonthTakesNoMoreStepsThanADay() throws IOException {
    add(0, MINUTE, TICK, 1);
    add(31 * 1440 * MINUTE - MINUTE, 31 * 1440 * MINUTE, TICK, 1);

    assertThat(timeline().axis()).isEqualTo(new TimeAxis(0, 360 * MINUTE, 124));
  }

  private static Statement built(String template, Origin origin) {
    return Statement.of("shop", Level.WARN, template, null, origin, 7);
  }

  private void add(long from, long to, Statement statement, long events) {
    Figures figures = Figures.weighted(events, events, 1);
    Summary summary = new Summary(0.01);
    summary.add(statement, "other", figures);
    Source source = new Source("shop", "pod", inputs.size());
    Part part = new Part(source, 1, 0, 1, from, to, figures);
    inputs.add(SnapshotCandidate.of("input", new Snapshot(List.of(part), summary)));
  }

  private MergeResult merged() throws IOException {
    return SnapshotSelection.of(inputs, TimeRange.ALL).merge();
  }

  private Timeline timeline() throws IOException {
    return Timeline.of(merged(), List.of());
  }
}
