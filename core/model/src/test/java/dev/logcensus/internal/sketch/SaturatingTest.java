package dev.logcensus.internal.sketch;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class SaturatingTest {
  @Test
  void isExactUpToTheLargestLongAndStopsThere() {
    assertThat(Saturating.add(Long.MAX_VALUE - 2, 1)).isEqualTo(Long.MAX_VALUE - 1);
    assertThat(Saturating.add(Long.MAX_VALUE, Long.MAX_VALUE)).isEqualTo(Long.MAX_VALUE);
    assertThat(Saturating.multiply(1L << 31, 1L << 31)).isEqualTo(1L << 62);
    assertThat(Saturating.multiply(1L << 31, 1L << 32)).isEqualTo(Long.MAX_VALUE);
    assertThat(Saturating.multiply(1L << 32, 1L << 32)).isEqualTo(Long.MAX_VALUE);
    assertThat(Saturating.multiply(Long.MAX_VALUE, 0)).isZero();
  }
}
