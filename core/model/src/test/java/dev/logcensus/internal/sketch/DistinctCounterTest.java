package dev.logcensus.internal.sketch;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.logcensus.internal.wire.WireFormatException;
import java.util.Arrays;
import java.util.Map;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;

class DistinctCounterTest {
  private static DistinctCounter counterOf(long seed, int from, int to) {
    var counter = new DistinctCounter();
    new SplittableRandom(seed).longs(to).skip(from).forEach(counter::add);
    return counter;
  }

  @Test
  void smallCountsAreExact() {
    var counter = new DistinctCounter();
    assertThat(counter.isEmpty()).isTrue();
    assertThat(counter.footprint()).isLessThan(64);
    for (long hash = 0; hash < 256; hash++) {
      counter.add(hash);
      counter.add(hash);
      assertThat(counter.estimate()).isEqualTo(hash + 1);
      assertThat(counter.isEmpty()).isFalse();
    }
    assertThat(counter.isExact()).isTrue();
    counter.add(256);
    assertThat(counter.isExact()).isFalse();
    assertThat(counter.estimate()).isGreaterThan(256);
    assertThat(counter.footprint()).isBetween(3072, 3200);
  }

  @Test
  void errorMatchesTheory() {
    int trials = 100;
    for (int truth : new int[] {300, 5000, 40_000}) {
      double sum = 0;
      double squares = 0;
      for (int seed = 0; seed < trials; seed++) {
        double error = (double) counterOf(seed, 0, truth).estimate() / truth - 1;
        sum += error;
        squares += error * error;
      }
      // Three standard deviations of each statistic over 100 trials.
      assertThat(Math.sqrt(squares / trials)).isLessThan(1.21 * DistinctCounter.STANDARD_ERROR);
      assertThat(sum / trials).isCloseTo(0, within(0.3 * DistinctCounter.STANDARD_ERROR));
    }
  }

  @Test
  void usersSeenOnTwoInstancesCountOnce() {
    int[][] ranges = {
      {3, 0, 3}, {200, 100, 400}, {50, 20, 9000}, {9000, 8990, 9010}, {900, 5, 999}
    };
    for (int[] range : ranges) {
      DistinctCounter merged = counterOf(1, 0, range[0]);
      DistinctCounter other = counterOf(1, range[1], range[2]);
      merged.add(other);
      merged.add(merged);
      new SplittableRandom(2).longs(1000).forEach(other::add);
      assertThat(StoredBytes.of(merged::writeTo))
          .isEqualTo(StoredBytes.of(counterOf(1, 0, range[2])::writeTo));
    }
  }

  @Test
  void survivesStorageAndDamage() throws WireFormatException {
    for (int size : new int[] {0, 3, 256, 10_000}) {
      DistinctCounter counter = counterOf(3, 0, size);
      DistinctCounter copy = StoredBytes.reread(counter::writeTo, DistinctCounter::readFrom);
      assertThat(copy.estimate()).isEqualTo(counter.estimate());
      assertThat(copy.isExact()).isEqualTo(counter.isExact());
      StoredBytes.assertSurvivesDamage(
          StoredBytes.of(counter::writeTo),
          100,
          DistinctCounter::readFrom,
          damaged -> {
            damaged.add(counter);
            assertThat(damaged.estimate()).isNotNegative();
          });
    }
  }

  @Test
  void refusesImpossibleRegisters() {
    byte[] full = new byte[3072];
    Arrays.fill(full, (byte) -1);
    Map.of("needs 3072", new byte[6], "impossible", new byte[3072], "is impossible", full)
        .forEach(
            (cause, state) ->
                StoredBytes.assertRefused(
                    DistinctCounter::readFrom,
                    cause,
                    out -> {
                      out.flag(false);
                      out.bytes(state);
                    }));
  }
}
