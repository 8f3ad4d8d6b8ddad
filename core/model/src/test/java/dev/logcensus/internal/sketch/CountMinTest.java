package dev.logcensus.internal.sketch;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.logcensus.internal.wire.WireFormatException;
import java.util.Arrays;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;

class CountMinTest {
  @Test
  void neverUndercountsAndKeepsItsBoundAfterAMerge() {
    var random = new SplittableRandom(1);
    long[] ids = random.longs(30_000).toArray();
    var sketch = new CountMin();
    var other = new CountMin();
    long total = 0;
    for (int rank = 0; rank < ids.length; rank++) {
      sketch.add(ids[rank], 1_000_000 / (rank + 1));
      other.add(ids[rank], 2);
      total += 1_000_000 / (rank + 1) + 2;
    }
    sketch.add(other);
    assertThat(sketch.error()).isEqualTo((long) (Math.E * (double) total / 4096));
    long[] excess = new long[ids.length];
    Arrays.setAll(excess, rank -> sketch.estimate(ids[rank]) - (1_000_000 / (rank + 1) + 2));
    assertThat(Arrays.stream(excess).min().orElseThrow()).isNotNegative();
    assertThat(Arrays.stream(excess).filter(over -> over > sketch.error()).count())
        .isLessThan((long) (ids.length * Math.exp(-4)));
  }

  @Test
  void aMergeIntoAnEmptySketchCopies() {
    var sketch = new CountMin();
    var other = new CountMin();
    sketch.add(other);
    assertThat(sketch.estimate(0)).isZero();
    other.add(0, 3);
    sketch.add(other);
    other.add(0, 4);
    assertThat(sketch.estimate(0)).isEqualTo(3);
    assertThat(sketch.error()).isZero();
  }

  @Test
  void saturatesAndRefusesNegativeCounts() throws WireFormatException {
    var sketch = new CountMin();
    sketch.add(1, Long.MAX_VALUE);
    sketch.add(1, 5);
    sketch.add(2, 5);
    sketch.add(sketch);
    CountMin copy = StoredBytes.reread(sketch::writeTo, CountMin::readFrom);
    assertThat(copy.estimate(1)).isEqualTo(Long.MAX_VALUE);
    assertThat(copy.estimate(2)).isEqualTo(10);
    assertThatThrownBy(() -> sketch.add(1, -1)).hasMessageContaining("negative");
  }

  @Test
  void survivesStorageAndDamage() throws WireFormatException {
    for (int size : new int[] {0, 10, 2000}) {
      var sketch = new CountMin();
      long[] ids = new SplittableRandom(2).longs(size).toArray();
      Arrays.stream(ids).forEach(id -> sketch.add(id, id & 63));
      CountMin copy = StoredBytes.reread(sketch::writeTo, CountMin::readFrom);
      assertThat(Arrays.stream(ids).map(copy::estimate).toArray())
          .isEqualTo(Arrays.stream(ids).map(sketch::estimate).toArray());
      byte[] bytes = StoredBytes.of(sketch::writeTo);
      assertThat(bytes.length).isLessThan(10 + 12 * size);
      StoredBytes.assertSurvivesDamage(bytes, 50, CountMin::readFrom, copy::add);
    }
  }

  /** Stored sketches are only readable while ids keep their positions. */
  @Test
  void positionsAreFixed() {
    long first = HashProbes.next(0);
    assertThat(HashProbes.position(first, 4096)).isEqualTo(0xd13);
    assertThat(HashProbes.next(first)).isEqualTo(0x82edf9c07e0e7c4eL);
  }
}
