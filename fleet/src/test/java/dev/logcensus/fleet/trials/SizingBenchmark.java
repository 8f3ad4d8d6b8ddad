package dev.logcensus.fleet.trials;

import dev.logcensus.fleet.Samples;
import dev.logcensus.fleet.batch.Batch;
import dev.logcensus.fleet.batch.BatchSummarizer;
import dev.logcensus.fleet.batch.BatchSummary;
import dev.logcensus.fleet.batch.OffsetRange;
import dev.logcensus.fleet.merge.Checkpoint;
import dev.logcensus.fleet.merge.FleetState;
import dev.logcensus.fleet.settings.Settings;
import dev.logcensus.fleet.ship.Shipper;
import dev.logcensus.fleet.weights.WeightsReading;
import dev.logcensus.internal.base.Faults;
import dev.logcensus.internal.snapshot.Part;
import dev.logcensus.internal.snapshot.Snapshot;
import dev.logcensus.internal.snapshot.SnapshotCodec;
import dev.logcensus.internal.snapshot.Source;
import dev.logcensus.testkit.LogCorpus;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.util.List;
import java.util.Map;
import org.apache.kafka.common.TopicPartition;

/** What the snapshots of 1,000 JVMs in 50 services cost the bolts, once every window is full. */
public final class SizingBenchmark {
  private static final int JVMS = 1000;
  private static final int SERVICES = 50;
  private static final int FILLING_MINUTES = 65;
  private static final int MEASURED_MINUTES = 5;

  private final Samples.Clock clock = new Samples.Clock();
  private final Settings settings = Samples.settings();
  private final BatchSummarizer digester = new BatchSummarizer(settings);
  private final FleetState fleetState = new FleetState(settings, clock, new Faults());
  private long offset;
  private long digestNanos;
  private long mergeNanos;

  private SizingBenchmark() {}

  /** Takes a folder of .tsv logs, or the empty string. */
  public static void main(String[] args) throws Exception {
    Snapshot file = new Workload(LogCorpus.readOrGenerate(args[0])).files(2).get(1);
    new SizingBenchmark().run(SnapshotCodec.decode(Shipper.record(file)));
  }

  private void run(Snapshot file) throws IOException {
    // Each snapshot is reweighed, which is the dearer case.
    digester.use(new WeightsReading("", Map.of("other", 2L), ""));
    long heapBefore = heap();
    for (int minute = 0; minute < FILLING_MINUTES; minute++) {
      minute(file, minute, SERVICES);
      fleetState.checkpoint();
    }
    digestNanos = 0;
    mergeNanos = 0;
    long checkpointNanos = 0;
    long stateBytes = 0;
    long resultBytes = 0;
    for (int minute = 0; minute < MEASURED_MINUTES; minute++) {
      minute(file, FILLING_MINUTES + minute, JVMS);
      long start = System.nanoTime();
      Checkpoint checkpoint = fleetState.checkpoint().orElseThrow();
      checkpointNanos += System.nanoTime() - start;
      stateBytes = checkpoint.state().length;
      resultBytes =
          checkpoint.results().stream().mapToLong(result -> result.snapshot().length).sum();
    }
    double files = JVMS * MEASURED_MINUTES;
    System.out.printf(
        "For each snapshot of %,d statements: %.2f ms to summarize, %.2f ms to merge%n",
        file.summary().distinctStatements(), digestNanos / files / 1e6, mergeNanos / files / 1e6);
    System.out.printf(
        "For each checkpoint: %.0f ms, %,d bytes of state, %,d bytes of results%n",
        checkpointNanos / 1e6 / MEASURED_MINUTES, stateBytes, resultBytes);
    System.out.printf(
        "Heap: %.0f MB for %s services and %,d instances%n",
        (heap() - heapBefore) / 1e6, fleetState.services().size(), fleetState.instances(null));
  }

  private void minute(Snapshot file, int minute, int jvms) throws IOException {
    for (int jvm = 0; jvm < jvms; jvm++) {
      clock.millis += 60_000 / jvms;
      Source source = new Source("service-" + jvm % SERVICES, "host-" + jvm, jvm);
      Part part =
          new Part(
              source,
              minute + 1,
              minute,
              minute + 1,
              clock.millis - 60_000,
              clock.millis,
              file.summary().totals().sum());
      byte[] value = SnapshotCodec.encode(new Snapshot(List.of(part), file.summary()));
      OffsetRange span =
          new OffsetRange(new TopicPartition(settings.summariesTopic(), 0), offset, ++offset);
      long start = System.nanoTime();
      BatchSummary digest =
          digester.digest(
              new Batch(span, List.of(new Batch.BatchRecord(span.from(), clock.millis, value))),
              clock.millis);
      long digested = System.nanoTime();
      fleetState.add(digest);
      mergeNanos += System.nanoTime() - digested;
      digestNanos += digested - start;
    }
  }

  private static long heap() {
    ManagementFactory.getMemoryMXBean().gc();
    return ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed();
  }
}
