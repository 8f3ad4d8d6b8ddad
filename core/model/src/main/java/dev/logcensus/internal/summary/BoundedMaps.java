package dev.logcensus.internal.summary;

import java.util.Comparator;
import java.util.Map;
import java.util.function.Supplier;

/** Keeps maps from growing without end. */
public final class BoundedMaps {
  private BoundedMaps() {}

  /** Removes the weaker half of a map that has reached twice its {@code room}. */
  public static <K, V> void prune(Map<K, V> map, int room, Comparator<V> weakestFirst) {
    if (map.size() >= 2 * room) {
      map.entrySet().stream()
          .sorted(Map.Entry.comparingByValue(weakestFirst))
          .limit(room)
          .map(Map.Entry::getKey)
          .toList()
          .forEach(map::remove);
    }
  }

  /** The value for {@code name}. Past {@code limit} names it is one that the map does not keep. */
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
}
