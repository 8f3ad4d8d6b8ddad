package dev.logcensus.internal.base;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class LruCacheTest {
  private final LruCache<Integer, String> cache = new LruCache<>(10, "pinned"::equals);

  @Test
  void theLeastRecentlyUsedGoesFirst() {
    cache.put(1, "a", 4);
    cache.put(2, "b", 4);
    assertThat(cache.get(1)).isEqualTo("a");
    cache.put(3, "c", 4);

    assertThat(cache.values()).containsExactly("a", "c");
  }

  @Test
  void onlyTheLatestSizeOfAKeyCounts() {
    cache.put(1, "a", 9);
    cache.put(1, "a", 2);
    cache.put(2, "b", 8);
    assertThat(cache.values()).containsExactly("a", "b");

    cache.clear();
    cache.put(3, "c", 10);
    assertThat(cache.values()).containsExactly("c");
  }

  @Test
  void aPinnedValueStaysEvenBeyondTheCapacity() {
    cache.put(1, "pinned", 11);
    cache.put(2, "b", 1);

    assertThat(cache.values()).containsExactly("pinned");
  }
}
