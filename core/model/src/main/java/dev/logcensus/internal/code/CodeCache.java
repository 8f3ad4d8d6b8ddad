package dev.logcensus.internal.code;

import dev.logcensus.internal.base.LruCache;
import java.util.function.Supplier;
import java.util.function.ToIntFunction;

/** A least-recently-used cache of parsed classes, methods and bundles, bounded in bytes. */
final class CodeCache {
  private record CacheKey(long source, String kind, String name) {}

  private final LruCache<CacheKey, Object> entries;
  private final long largestEntry;

  CodeCache(long capacity) {
    entries = new LruCache<>(capacity);
    largestEntry = capacity / 2;
  }

  /** The maker may use the cache itself. All values of one kind must have one type. */
  @SuppressWarnings("unchecked")
  <T> T get(long source, String kind, String name, Supplier<T> maker, ToIntFunction<T> size) {
    CacheKey key = new CacheKey(source, kind, name);
    Object cached = entries.get(key);
    if (cached != null) {
      return (T) cached;
    }
    T value = maker.get();
    long bytes = 160L + name.length() + size.applyAsInt(value);
    if (bytes <= largestEntry) {
      entries.put(key, value, bytes);
    }
    return value;
  }
}
