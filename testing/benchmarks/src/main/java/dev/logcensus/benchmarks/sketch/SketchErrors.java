package dev.logcensus.benchmarks.sketch;

import dev.logcensus.internal.sketch.Wfic;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.function.LongUnaryOperator;
import org.apache.datasketches.frequencies.LongsSketch;

/** Prints the error of {@link Wfic} and of DataSketches' LongsSketch, given the same memory. */
public final class SketchErrors {
  private static final int MAP_SIZE = 4096;

  /** A key, a value and a two-byte state in each cell of its map. */
  private static final int PEER_BYTES = 18 * MAP_SIZE;

  private SketchErrors() {}

  public static void main(String[] arguments) {
    System.out.println("zipf  summary        bytes   stated error   worst error of the top 100");
    for (double exponent : new double[] {0.8, 1.1, 1.5}) {
      long[] keys = ZipfStreams.zipf(exponent, 1 << 22, 2);
      LongsSketch peer = new LongsSketch(MAP_SIZE);
      Wfic<Boolean> wfic = largestThatFits();
      Map<Long, Long> exact = new HashMap<>();
      for (long key : keys) {
        peer.update(key, ZipfStreams.weightOf(key));
        wfic.add(wfic.rowFor(key, true), 0, ZipfStreams.weightOf(key));
        exact.merge(key, ZipfStreams.weightOf(key), Long::sum);
      }
      print(exponent, "WFIC", wfic.footprint(), wfic.floor(0), exact, key -> counted(wfic, key));
      print(exponent, "DataSketches", PEER_BYTES, peer.getMaximumError(), exact, peer::getEstimate);
    }
  }

  private static Wfic<Boolean> largestThatFits() {
    for (int k = MAP_SIZE; ; k -= 8) {
      Wfic<Boolean> full = empty(k);
      for (long key = 0; key < 2L * k; key++) {
        full.rowFor(key, true);
      }
      if (full.footprint() <= PEER_BYTES) {
        return empty(k);
      }
    }
  }

  private static Wfic<Boolean> empty(int k) {
    return new Wfic<>(1.0 / k, 1, new Wfic.Policy<>() {});
  }

  private static long counted(Wfic<Boolean> wfic, long key) {
    int row = wfic.find(key);
    return row < 0 ? 0 : wfic.counted(row, 0);
  }

  private static void print(
      double exponent,
      String name,
      long bytes,
      long stated,
      Map<Long, Long> exact,
      LongUnaryOperator estimate) {
    double total = exact.values().stream().mapToLong(Long::longValue).sum();
    long worst =
        exact.entrySet().stream()
            .sorted(Map.Entry.<Long, Long>comparingByValue().reversed())
            .limit(100)
            .mapToLong(top -> Math.abs(top.getValue() - estimate.applyAsLong(top.getKey())))
            .max()
            .orElse(0);
    System.out.printf(
        Locale.ROOT,
        "%.1f   %-12s %7d   %10.6f W   %10.6f W%n",
        exponent,
        name,
        bytes,
        stated / total,
        worst / total);
  }
}
