package dev.logcensus.internal.sketch;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.logcensus.internal.wire.WireFormatException;
import java.util.SplittableRandom;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class IdFilterTest {
  private static IdFilter filterOf(int from, int to) {
    var filter = new IdFilter();
    new SplittableRandom(1).longs(to).skip(from).forEach(filter::add);
    return filter;
  }

  private static long falsePositives(IdFilter filter, int queries) {
    return new SplittableRandom(2).longs(queries).filter(filter::mightContain).count();
  }

  @Test
  void isExactWhileSmall() {
    var filter = new IdFilter();
    assertThat(filter.isEmpty()).isTrue();
    assertThat(filter.footprint()).isLessThan(64);
    assertThat(LongStream.range(0, 8192).filter(filter::add).count()).isEqualTo(8192);
    assertThat(LongStream.range(0, 8192).filter(filter::add).count()).isZero();
    assertThat(filter.falsePositiveRate()).isZero();
    assertThat(filter.add(8192)).isTrue();
    assertThat(filter.falsePositiveRate()).isPositive();
    assertThat(LongStream.rangeClosed(0, 8192).filter(filter::add).count()).isZero();
    assertThat(filter.isEmpty()).isFalse();
  }

  @Test
  void missesOneNewIdInAMillionAtItsCapacity() {
    IdFilter filter = filterOf(0, 100_000);
    assertThat(new SplittableRandom(1).longs(100_000).allMatch(filter::mightContain)).isTrue();
    assertThat(filter.falsePositiveRate()).isBetween(0.9e-6, 1e-6);
    assertThat(filter.isSaturated()).isFalse();
    assertThat(filter.footprint()).isBetween(360_000, 361_000);
    // Poisson with a mean of 3 passes 10 with a chance of 0.03%.
    assertThat(falsePositives(filter, 3_000_000)).isLessThanOrEqualTo(10);
  }

  @Test
  void reportsSaturationAndItsTrueRate() {
    assertThat(filterOf(0, 110_000).isSaturated()).isTrue();
    IdFilter filter = filterOf(0, 250_000);
    double expected = 200_000 * filter.falsePositiveRate();
    assertThat((double) falsePositives(filter, 200_000))
        .isCloseTo(expected, within(4 * Math.sqrt(expected)));
  }

  @Test
  void mergingEqualsSeeingEverything() {
    int[][] ranges = {
      {3, 1, 5}, {5000, 4000, 9000}, {9, 5, 9000}, {9000, 8990, 9010}, {9000, 5, 20_000}
    };
    for (int[] range : ranges) {
      IdFilter merged = filterOf(0, range[0]);
      IdFilter other = filterOf(range[1], range[2]);
      merged.add(other);
      other.add(7);
      assertThat(StoredBytes.of(merged::writeTo))
          .isEqualTo(StoredBytes.of(filterOf(0, range[2])::writeTo));
    }
  }

  @Test
  void survivesStorageAndDamage() throws WireFormatException {
    for (int size : new int[] {0, 100, 9000, 50_000}) {
      IdFilter filter = filterOf(0, size);
      IdFilter copy = StoredBytes.reread(filter::writeTo, IdFilter::readFrom);
      assertThat(new SplittableRandom(1).longs(size).allMatch(copy::mightContain)).isTrue();
      assertThat(copy.falsePositiveRate()).isEqualTo(filter.falsePositiveRate());
      byte[] bytes = StoredBytes.of(filter::writeTo);
      assertThat(bytes.length).isLessThanOrEqualTo(Math.min(2 + 20 * size, 360_452));
      StoredBytes.assertSurvivesDamage(bytes, 20, IdFilter::readFrom, damaged -> damaged.add(1));
    }
  }
}
