package dev.logcensus.internal.sketch;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class WficTest {
  /** No weight divides another, which is where the published steps go wrong. */
  private static final long[] WEIGHTS = {2, 3, 5, 7, 11, 101, 997};

  /** A summary beside the exact answer. */
  private static final class Checked {
    final double epsilon;
    final int lanes;
    final Wfic<Long> wfic;
    final Map<Long, long[]> exact = new HashMap<>();

    Checked(double epsilon, int lanes) {
      this.epsilon = epsilon;
      this.lanes = lanes;
      this.wfic = new Wfic<>(epsilon, lanes, new Wfic.Policy<>() {});
    }

    void add(long key, long... weights) {
      int row = wfic.rowFor(key, key);
      for (int lane = 0; lane < lanes; lane++) {
        wfic.add(row, lane, weights[lane]);
        exact.computeIfAbsent(key, absent -> new long[lanes])[lane] += weights[lane];
      }
    }

    void add(Checked other) {
      wfic.add(other.wfic);
      other.exact.forEach(
          (key, theirs) -> {
            long[] ours = exact.computeIfAbsent(key, absent -> new long[lanes]);
            Arrays.setAll(ours, lane -> ours[lane] + theirs[lane]);
          });
    }

    Checked fill(SplittableRandom random, int events) {
      int keys = 1 + random.nextInt(3000);
      double skew = 1 + 4 * random.nextDouble();
      long shift = random.nextInt(50);
      for (int i = 0; i < events; i++) {
        long key = shift + (long) (keys * Math.pow(random.nextDouble(), skew));
        add(key, WEIGHTS[(int) (key % WEIGHTS.length)], 1, random.nextInt(500));
      }
      return this;
    }

    void assertBounds() {
      for (int lane = 0; lane < lanes; lane++) {
        int at = lane;
        long total = exact.values().stream().mapToLong(weights -> weights[at]).sum();
        assertThat(wfic.floor(lane)).isLessThanOrEqualTo((long) (epsilon * total));
        exact.forEach(
            (key, weights) -> {
              int row = wfic.find(key);
              long lower = row < 0 ? 0 : wfic.counted(row, at);
              long error = row < 0 ? wfic.floor(at) : wfic.error(row, at);
              if (weights[at] < lower || weights[at] > lower + error || error > wfic.floor(at)) {
                throw new AssertionError(
                    "%s weighs %s, not %s + %s".formatted(key, weights[at], lower, error));
              }
            });
      }
      assertThat(wfic.size()).isLessThanOrEqualTo((int) ((1.25 * lanes + 1) / epsilon) + 3);
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"a2 b3 c5 d1", "a1 b3 c6 d6", "a6 a6 b6 c6"})
  void holdsOnTheStreamsThatBreakThePublishedSteps(String stream) {
    for (double epsilon : new double[] {1, 0.5}) {
      Checked summary = new Checked(epsilon, 1);
      for (String arrival : stream.split(" ", -1)) {
        summary.add(arrival.charAt(0), arrival.charAt(1) - '0');
      }
      summary.assertBounds();
    }
  }

  @Test
  void anItemThatWasTrackedAllAlongIsExact() {
    Checked summary = new Checked(0.5, 1);
    for (long light = 0; light < 1000; light++) {
      summary.add(-1, 6);
      summary.add(light, 5);
    }
    int row = summary.wfic.find(-1);
    assertThat(summary.wfic.floor(0)).isPositive();
    assertThat(summary.wfic.counted(row, 0)).isEqualTo(6000);
    assertThat(summary.wfic.error(row, 0)).isZero();
  }

  @Test
  void boundsHoldInEveryLane() {
    for (int seed = 0; seed < 60; seed++) {
      SplittableRandom random = new SplittableRandom(seed);
      new Checked(0.005 + 0.1 * random.nextDouble(), 1 + seed % 3)
          .fill(random, 8000)
          .assertBounds();
    }
  }

  @Test
  void boundsSurviveAnyTreeOfMerges() {
    for (int seed = 0; seed < 25; seed++) {
      SplittableRandom random = new SplittableRandom(seed);
      List<Checked> parts = new ArrayList<>();
      for (int i = 0; i < 12; i++) {
        parts.add(new Checked(0.02, 3).fill(random, random.nextInt(2000)));
      }
      while (parts.size() > 1) {
        Checked taken = parts.remove(random.nextInt(parts.size()));
        Checked grown = parts.get(random.nextInt(parts.size()));
        grown.add(taken);
        grown.fill(random, 200).assertBounds();
      }
    }
  }

  @Test
  void regroupingKeepsTheCountedWeightAndTheFloorsBound() {
    for (int seed = 0; seed < 20; seed++) {
      SplittableRandom random = new SplittableRandom(seed);
      Checked summary = new Checked(0.02, 1);
      for (int round = 0; round < 10; round++) {
        long before = counted(summary.fill(random, 1000).wfic);
        summary.wfic.regroup(key -> key / 8, Long::longValue);
        assertThat(counted(summary.wfic)).isEqualTo(before);
      }
      long total = summary.exact.values().stream().mapToLong(weights -> weights[0]).sum();
      assertThat(summary.wfic.floor(0)).isBetween(1L, (long) (0.02 * total));
    }
  }

  @Test
  void boundsHoldWhereTheThresholdComesFromASample() {
    for (int seed = 0; seed < 12; seed++) {
      new Checked(0.002, 1 + seed % 3).fill(new SplittableRandom(seed), 30_000).assertBounds();
    }
  }

  @Test
  void countersStopAtTheLargestLong() {
    Wfic<Long> wfic = new Wfic<>(0.5, 1, new Wfic.Policy<>() {});
    for (long key = 0; key < 20; key++) {
      wfic.add(wfic.rowFor(key, key), 0, Long.MAX_VALUE / 8);
      wfic.add(wfic.rowFor(-1, -1L), 0, Long.MAX_VALUE / 3);
    }
    assertThat(wfic.counted(wfic.find(-1), 0)).isEqualTo(Long.MAX_VALUE);
    assertThat(wfic.floor(0)).isPositive();
  }

  @Test
  void moreRowsThanAPlaceOfTheIndexCanNameAreAllFound() {
    Wfic<Long> wfic = new Wfic<>(1e-5, 1, new Wfic.Policy<>() {});
    long[] keys = new SplittableRandom(9).longs(150_000).toArray();
    for (int pass = 0; pass < 2; pass++) {
      for (int row = 0; row < keys.length; row++) {
        assertThat(wfic.rowFor(keys[row], keys[row])).isEqualTo(row);
      }
    }
    assertThat(wfic.find(0)).isEqualTo(-1);
  }

  @Test
  void selectionAgreesWithSorting() {
    SplittableRandom random = new SplittableRandom(5);
    for (int trial = 0; trial < 500; trial++) {
      long bound = trial % 2 == 0 ? 4 : Long.MAX_VALUE;
      long[] values = random.longs(1 + random.nextInt(200), 0, bound).toArray();
      long[] sorted = Arrays.stream(values).sorted().toArray();
      int k = 1 + random.nextInt(values.length);
      assertThat(QuickSelect.kthLargest(values, values.length, k))
          .isEqualTo(sorted[values.length - k]);
    }
  }

  private static long counted(Wfic<Long> wfic) {
    return IntStream.range(0, wfic.size()).mapToLong(row -> wfic.counted(row, 0)).sum();
  }
}
