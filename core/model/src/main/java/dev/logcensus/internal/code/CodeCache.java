package dev.logcensus.internal.code;

import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Supplier;
import java.util.function.ToIntFunction;

/** A least-recently-used cache of parsed classes, methods and bundles, bounded in bytes. */
final class CodeCache {
  private record CacheKey(long source, String kind, String name) {}

  private record CachedValue(Object value, long bytes) {}

  private final Map<CacheKey, CachedValue> entries = new LinkedHashMap<>(64, 0.75f, true);
  private final long capacity;
  private long bytes;

  CodeCache(long capacity) {
    this.capacity = capacity;
  }

  /** The maker may use the cache itself. All values of one kind must have one type. */
  @SuppressWarnings("unchecked")
  <T> T get(long source, String kind, String name, Supplier<T> maker, ToIntFunction<T> size) {
    CacheKey key = new CacheKey(source, kind, name);
    CachedValue cached = entries.get(key);
    if (cached != null) {
      return (T) cached.value();
    }
    T value = maker.get();
    CachedValue entry = new CachedValue(value, 160L + name.length() + size.applyAsInt(value));
    if (entry.bytes() <= capacity / 2 && entries.putIfAbsent(key, entry) == null) {
      bytes += entry.bytes();
      for (Iterator<CachedValue> oldest = entries.values().iterator(); bytes > capacity; ) {
        bytes -= oldest.next().bytes();
        oldest.remove();
      }
    }
    return value;
  }
}
