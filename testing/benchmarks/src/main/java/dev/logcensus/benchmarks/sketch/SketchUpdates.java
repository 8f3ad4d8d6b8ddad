package dev.logcensus.benchmarks.sketch;

import dev.logcensus.internal.sketch.Wfic;
import java.util.concurrent.TimeUnit;
import org.apache.datasketches.frequencies.LongsSketch;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;

/**
 * Times one weighted update in {@link Wfic} and in DataSketches' LongsSketch, at the same
 * guaranteed error.
 */
@State(Scope.Thread)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
@OperationsPerInvocation(SketchUpdates.LENGTH)
@Warmup(iterations = 2, time = 1)
@Measurement(iterations = 3, time = 1)
@Fork(1)
public class SketchUpdates {
  static final int LENGTH = 1 << 20;
  private static final int MAP_SIZE = 4096;

  @Param({"0.8", "1.1", "1.5"})
  public double zipf;

  private final LongsSketch peer = new LongsSketch(MAP_SIZE);
  private final Wfic<Boolean> wfic =
      new Wfic<>(LongsSketch.getEpsilon(MAP_SIZE), 1, new Wfic.Policy<>() {});
  private long[] keys = {};

  @Setup
  public void setUp() {
    keys = ZipfStreams.zipf(zipf, LENGTH, 1);
  }

  @Benchmark
  public void wfic() {
    for (long key : keys) {
      wfic.add(wfic.rowFor(key, true), 0, ZipfStreams.weightOf(key));
    }
  }

  @Benchmark
  public void dataSketches() {
    for (long key : keys) {
      peer.update(key, ZipfStreams.weightOf(key));
    }
  }
}
