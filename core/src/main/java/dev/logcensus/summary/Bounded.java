package dev.logcensus.summary;

import java.util.Map;
import java.util.function.Supplier;

/** Keeps maps that are keyed by names from the rules from growing as the rules are edited. */
final class Bounded {
  private Bounded() {}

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
