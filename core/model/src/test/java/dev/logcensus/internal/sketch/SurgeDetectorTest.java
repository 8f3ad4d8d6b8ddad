package dev.logcensus.internal.sketch;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;

class SurgeDetectorTest {
  /** Poisson traffic, seen in ticks of 0.7 to 1.3 seconds. */
  private static final class Traffic {
    final SplittableRandom random;
    final SurgeDetector detector;
    long now = -1_000_000;

    Traffic(long seed, long quietMillis) {
      random = new SplittableRandom(seed);
      detector = new SurgeDetector(now, quietMillis);
    }

    boolean tick(double rate, int millis) {
      now += millis;
      long events = poisson(rate * millis / 1000);
      if (events > 0) {
        detector.observe(events, now);
      }
      return detector.isSurging(now);
    }

    /** Returns the share of ticks that were flagged. */
    double run(double rate, int seconds) {
      int ticks = 0;
      double flagged = 0;
      for (long end = now + 1000L * seconds; now < end; ticks++) {
        flagged += tick(rate, (int) Math.min(end - now, random.nextInt(700, 1301))) ? 1 : 0;
      }
      return flagged / ticks;
    }

    private long poisson(double mean) {
      if (mean > 30) {
        return Math.max(0, Math.round(mean + Math.sqrt(mean) * random.nextGaussian()));
      }
      long events = 0;
      for (double t = random.nextExponential(); t < mean; t += random.nextExponential()) {
        events++;
      }
      return events;
    }
  }

  @Test
  void aTenfoldSurgeIsFlaggedDatedHeldAndCleared() {
    for (int seed = 0; seed < 200; seed++) {
      double rate = Math.pow(10, seed % 5);
      var traffic = new Traffic(seed, 0);
      assertThat(traffic.run(rate, seed % 2 == 0 ? 30 : 900)).isZero();
      long onset = traffic.now;
      traffic.run(10 * rate, 10);
      assertThat(traffic.detector.isSurging(traffic.now)).isTrue();
      assertThat(traffic.run(10 * rate, 600)).isOne();
      assertThat(traffic.detector.onsetMillis(traffic.now)).isCloseTo(onset, within(2000L));
      traffic.run(rate, 45);
      assertThat(traffic.run(rate, 60)).isZero();
    }
  }

  @Test
  void aFirstBaselineThatIsLowByChanceDoesNotHideALaterSurge() {
    var detector = new SurgeDetector(0, 0);
    for (int second = 1; second <= 610; second++) {
      boolean slowStart = second <= 21 && second % 7 > 1;
      detector.observe(slowStart ? 0 : second <= 600 ? 1 : 10, 1000L * second);
    }
    assertThat(detector.isSurging(610_000)).isTrue();
    assertThat(detector.onsetMillis(610_000)).isEqualTo(600_000);
  }

  @Test
  void ratesAreEventsASecond() {
    var traffic = new Traffic(1, 0);
    traffic.run(1000, 5);
    assertThat(traffic.detector.factor(traffic.now)).isCloseTo(1, withinPercentage(5));
    traffic.run(1000, 60);
    traffic.run(10_000, 30);
    long now = traffic.now + 900;
    assertThat(traffic.detector.rate(now)).isCloseTo(10_000, withinPercentage(2));
    assertThat(traffic.detector.baseline(now)).isCloseTo(1000, withinPercentage(2));
    assertThat(traffic.detector.factor(now)).isCloseTo(10, withinPercentage(3));
    assertThat(traffic.detector.rate(now + 120_000)).isLessThan(0.001);
    assertThat(traffic.detector.baseline(now + 86_400_000)).isLessThan(0.001);
  }

  @Test
  void aFloodFromASilentStatementIsFlaggedAndClearsWithoutACall() {
    for (double rate : new double[] {10, 1e6}) {
      var traffic = new Traffic(2, 30_000);
      for (int flood = 0; flood < 2; flood++) {
        long onset = traffic.now;
        traffic.run(rate, 10);
        assertThat(traffic.run(rate, 300)).isOne();
        assertThat(traffic.detector.onsetMillis(traffic.now)).isCloseTo(onset, within(1000L));
        assertThat(traffic.detector.isSurging(traffic.now + 20_000)).isFalse();
        traffic.run(0, 3600);
      }
    }
  }

  @Test
  void aFirstSightingCountsOnlyIfLargeAndAfterKnownSilence() {
    long[][] quietAndEvents = {{60_000, 500}, {60_000, 20}, {0, 500}};
    List<Boolean> flagged = new ArrayList<>();
    for (long[] sighting : quietAndEvents) {
      var detector = new SurgeDetector(0, sighting[0]);
      detector.observe(sighting[1], 0);
      flagged.add(detector.isSurging(0));
      assertThat(detector.factor(0)).isFinite();
    }
    assertThat(flagged).containsExactly(true, false, false);
  }

  @Test
  void aRelapseIsFlaggedAndALastingRiseBecomesTheBaseline() {
    var traffic = new Traffic(3, 0);
    traffic.run(20, 1800);
    traffic.run(20_000, 120);
    traffic.run(20, 60);
    traffic.run(200, 10);
    assertThat(traffic.run(200, 1780)).isOne();
    traffic.run(200, 20);
    assertThat(traffic.run(200, 600)).isZero();
    assertThat(traffic.detector.baseline(traffic.now)).isCloseTo(200, withinPercentage(5));
  }

  @Test
  void aLateTickNeitherStartsNorRestartsASurge() {
    var traffic = new Traffic(4, 0);
    traffic.run(100, 60);
    assertThat(traffic.tick(100, 30_000)).isFalse();
    long onset = traffic.now;
    traffic.run(1000, 20);
    assertThat(traffic.tick(1000, 30_000)).isTrue();
    assertThat(traffic.detector.onsetMillis(traffic.now)).isCloseTo(onset, within(100L));
  }

  @Test
  void aBurstEveryMinuteBecomesUsual() {
    var detector = new SurgeDetector(0, 3_600_000);
    List<Boolean> flagged = new ArrayList<>();
    for (long now = 60_000; now <= 3_600_000; now += 60_000) {
      detector.observe(200, now);
      flagged.add(detector.isSurging(now));
    }
    assertThat(flagged.get(0)).isTrue();
    assertThat(flagged.subList(20, 60)).containsOnly(false);
  }

  @Test
  void aDayOfPoissonTrafficWithADailyCycleFlagsNothing() {
    double[] cycle = new double[1440];
    Arrays.setAll(cycle, minute -> 1 + 0.9 * Math.sin(2 * Math.PI * minute / cycle.length));
    for (int statement = 0; statement <= 200; statement++) {
      double rate = 0.001 * Math.pow(10, 7 * statement / 200.0);
      var traffic = new Traffic(statement, 0);
      double flagged = 0;
      for (int minute = 0; minute < cycle.length; minute++) {
        flagged += traffic.run(rate * cycle[(minute + 7 * statement) % cycle.length], 60);
      }
      assertThat(flagged).as("at %s a second", rate).isZero();
    }
  }
}
