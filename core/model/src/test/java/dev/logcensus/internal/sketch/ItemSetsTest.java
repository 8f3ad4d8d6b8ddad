package dev.logcensus.internal.sketch;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.logcensus.internal.sketch.ItemSets.ItemSet;
import dev.logcensus.internal.sketch.ItemSets.SearchResult;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class ItemSetsTest {
  private static final int ALL = Integer.MAX_VALUE;

  /** Items 0 to 9, of differing frequency, some bound to others, some repeated. */
  private static List<long[]> baskets(long seed) {
    var random = new SplittableRandom(seed);
    double[] shares = random.doubles(10, 0.05, 1.1).toArray();
    List<long[]> baskets = new ArrayList<>();
    for (int left = random.nextInt(1, 60); left > 0; left--) {
      baskets.add(
          LongStream.range(0, 10)
              .filter(item -> random.nextDouble() < shares[(int) item])
              .flatMap(item -> item % 4 == 3 ? LongStream.of(item, item - 2) : LongStream.of(item))
              .toArray());
    }
    return baskets;
  }

  private static int count(List<long[]> baskets, List<Long> items) {
    int count = 0;
    for (long[] basket : baskets) {
      long present = 0;
      for (long item : basket) {
        present |= 1L << item;
      }
      boolean all = true;
      for (long item : items) {
        all &= (present >>> item & 1) == 1;
      }
      count += all ? 1 : 0;
    }
    return count;
  }

  /** Apriori: lengthens the frequent sets level by level, and strikes out those not closed. */
  private static Map<List<Long>, Integer> apriori(List<long[]> baskets, int minCount) {
    Map<List<Long>, Integer> closed = new HashMap<>();
    for (Set<List<Long>> level = Set.of(List.of()); !level.isEmpty(); ) {
      Set<List<Long>> next = new HashSet<>();
      for (List<Long> set : level) {
        int count = count(baskets, set);
        boolean isClosed = true;
        for (long item = 0; item < 10; item++) {
          List<Long> longer = new ArrayList<>(set);
          longer.add(item);
          longer.sort(null);
          int longerCount = set.contains(item) ? 0 : count(baskets, longer);
          isClosed &= longerCount < count;
          if (longerCount >= minCount) {
            next.add(longer);
          }
        }
        if (isClosed && set.size() >= 2) {
          closed.put(set, count);
        }
      }
      level = next;
    }
    return closed;
  }

  private static Map<List<Long>, Integer> counts(SearchResult result) {
    Map<List<Long>, Integer> counts = new HashMap<>();
    result.sets().forEach(set -> counts.put(set.items(), set.count()));
    return counts;
  }

  @Test
  void agreesWithApriori() {
    for (int seed = 0; seed < 25; seed++) {
      List<long[]> baskets = baskets(seed);
      int minCount = 1 + seed % 5;
      SearchResult all = ItemSets.mine(baskets, minCount, ALL, () -> false);
      assertThat(all.complete()).isTrue();
      assertThat(counts(all)).isEqualTo(apriori(baskets, minCount));
      assertThat(ItemSets.mine(baskets, minCount, 5, () -> false).sets())
          .isEqualTo(all.sets().stream().limit(5).toList());
      long item = seed % 10;
      assertThat(ItemSets.mineContaining(item, baskets, minCount, ALL, () -> false).sets())
          .isEqualTo(all.sets().stream().filter(set -> set.items().contains(item)).toList());
    }
  }

  @Test
  void figuresFollowTheirDefinitions() {
    List<long[]> baskets = new ArrayList<>();
    baskets.addAll(List.of(new long[] {0, -7}, new long[] {-7, 0, 0}, new long[] {0}));
    baskets.addAll(List.of(new long[] {0}, new long[] {-7}, new long[0], new long[0], new long[0]));
    assertThat(ItemSets.mine(baskets, 2, ALL, () -> false).sets())
        .containsExactly(new ItemSet(List.of(-7L, 0L), 2, 2 / 8.0, 2 / 3.0, 4 / 3.0));
    assertThat(ItemSets.mine(baskets, 3, ALL, () -> false).sets()).isEmpty();
    assertThat(ItemSets.mineContaining(5, baskets, 1, 1, () -> false))
        .isEqualTo(new SearchResult(List.of(), true));
    assertThatThrownBy(() -> ItemSets.mine(baskets, 0, 1, () -> false))
        .hasMessageContaining("must be positive");
  }

  @Test
  void itemsThatAlwaysMeetTakeOneStepEach() {
    for (int size : new int[] {40, 400}) {
      List<long[]> baskets = new ArrayList<>();
      for (int i = 0; i < 100; i++) {
        baskets.add(i % 10 == 0 ? LongStream.range(0, size).toArray() : new long[] {-1});
      }
      int[] steps = {0};
      SearchResult result = ItemSets.mine(baskets, 2, ALL, () -> ++steps[0] > size + 1);
      assertThat(result.complete()).isTrue();
      assertThat(result.sets()).hasSize(1);
      assertThat(result.sets().get(0).items()).hasSize(size);
      assertThat(result.sets().get(0).lift()).isFinite();
    }
  }

  @Test
  void aRareIncidentOutranksChanceMeetingsOfCommonItems() {
    var random = new SplittableRandom(1);
    List<long[]> baskets = new ArrayList<>();
    for (int i = 0; i < 1000; i++) {
      boolean hit = i % 20 == 0;
      baskets.add(
          LongStream.range(0, 11).filter(item -> item < 8 ? random.nextBoolean() : hit).toArray());
    }
    assertThat(ItemSets.mine(baskets, 2, 3, () -> false).sets().get(0).items())
        .containsExactly(8L, 9L, 10L);
  }

  @Test
  void whatIsFoundBeforeTimeRunsOutIsRight() {
    List<long[]> baskets = baskets(3);
    int[] steps = {0};
    SearchResult partial = ItemSets.mine(baskets, 1, ALL, () -> ++steps[0] > 10);
    assertThat(partial.complete()).isFalse();
    assertThat(steps[0]).isEqualTo(11);
    assertThat(partial.sets()).isNotEmpty();
    assertThat(apriori(baskets, 1)).containsAllEntriesOf(counts(partial));
  }
}
