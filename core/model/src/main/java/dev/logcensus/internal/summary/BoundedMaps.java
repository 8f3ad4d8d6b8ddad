package dev.logcensus.internal.summary;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.function.ToLongFunction;

/** Eviction helpers that keep the maps in a summary bounded. */
public final class BoundedMaps {
  private BoundedMaps() {}

  /** Removes the weaker half of a map that has reached twice its {@code capacity}. */
  public static <K, V> void prune(Map<K, V> map, int capacity, Comparator<V> weakestFirst) {
    if (map.size() >= 2 * capacity) {
      map.entrySet().stream()
          .sorted(Map.Entry.comparingByValue(weakestFirst))
          .limit(capacity)
          .map(Map.Entry::getKey)
          .toList()
          .forEach(map::remove);
    }
  }

  /**
   * Returns the value for {@code name}, creating it if needed. Once the map has {@code limit}
   * names, a new value is returned but not stored.
   */
  static <V> V entry(Map<String, V> map, String name, int limit, Supplier<V> empty) {
    V value = map.get(name);
    if (value == null) {
      value = empty.get();
      if (map.size() < limit) {
        map.put(name, value);
      }
    }
    return value;
  }

  /**
   * If the values take more than {@code bytes}, drops the weakest until an eighth of that is free.
   */
  static <K, V> void fit(
      Map<K, V> map,
      long bytes,
      ToLongFunction<V> footprint,
      Comparator<V> weakestFirst,
      Consumer<V> dropped) {
    long used = map.values().stream().mapToLong(footprint).sum();
    if (used <= bytes) {
      return;
    }
    List<Map.Entry<K, V>> entries = new ArrayList<>(map.entrySet());
    entries.sort(Map.Entry.comparingByValue(weakestFirst));
    for (int i = 0; used > bytes - bytes / 8; i++) {
      V value = entries.get(i).getValue();
      used -= footprint.applyAsLong(value);
      dropped.accept(value);
      map.remove(entries.get(i).getKey());
    }
  }
}
