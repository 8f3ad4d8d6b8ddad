package dev.logcensus.internal.limit;

import static org.assertj.core.api.Assertions.assertThat;

import dev.logcensus.internal.rules.Rate;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TokenBucketTest {
  /**
   * The reference keeps its tokens as a whole number of fractions, and refills them step by step.
   */
  @Test
  void agreesWithAPlainBucketOnRandomTraffic() {
    Random random = new Random(15);
    for (int round = 0; round < 300; round++) {
      int events = 1 << random.nextInt(7);
      long period = 1L + random.nextInt(5000);
      long now = random.nextInt() * 1000L;
      TokenBucket bucket = new TokenBucket(Rate.parse(events + "/" + period + "ms"), now);
      long fractions = events * period;
      for (int call = 0; call < 2000; call++) {
        long pause = random.nextInt(50) == 0 ? random.nextLong(2 * period) : random.nextInt(3);
        now += pause;
        fractions = Math.min(events * period, fractions + pause * events);
        boolean expected = fractions >= period;
        fractions -= expected ? period : 0;

        assertThat(bucket.take(now)).as("round %d, call %d", round, call).isEqualTo(expected);
      }
    }
  }

  @ParameterizedTest
  @CsvSource({
    "0, 0",
    "0/s, 0",
    "1/s, 61",
    "0.5/s, 31",
    "600/m, 1200",
    "1/10s, 7",
    "5000/s, 305000"
  })
  void aMinutesFloodGetsTheRateAndOneBurst(String rate, int expected) {
    TokenBucket bucket = new TokenBucket(Rate.parse(rate), 0);
    int passed = 0;
    for (long now = 0; now <= 60_000; now++) {
      while (bucket.takeDrawn() || bucket.take(now)) {
        passed++;
      }
    }
    assertThat(passed).isEqualTo(expected);
  }

  @Test
  void aThreadWithAnOlderTimeGainsNothing() {
    TokenBucket bucket = new TokenBucket(Rate.parse("1/s"), 1000);
    assertThat(bucket.take(5000)).isTrue();
    assertThat(bucket.take(4000)).isFalse();
    assertThat(bucket.take(0)).isFalse();
    assertThat(bucket.take(6000)).isTrue();
  }
}
