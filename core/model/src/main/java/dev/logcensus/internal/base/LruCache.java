package dev.logcensus.internal.base;

import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** A map that is bounded in bytes, and evicts what was used least recently. Not thread-safe. */
public final class LruCache<K, V> {
  private record Sized<V>(V value, long bytes) {}

  private final Map<K, Sized<V>> entries = new LinkedHashMap<>(16, 0.75f, true);
  private final long capacity;
  private final Predicate<V> isPinned;
  private long bytes;

  public LruCache(long capacity) {
    this(capacity, value -> false);
  }

  /** Pinned values count against the capacity, but are never evicted. */
  public LruCache(long capacity, Predicate<V> isPinned) {
    this.capacity = capacity;
    this.isPinned = isPinned;
  }

  public @Nullable V get(K key) {
    Sized<V> entry = entries.get(key);
    return entry == null ? null : entry.value;
  }

  /** A value that has changed its size must be put again. */
  public void put(K key, V value, long size) {
    Sized<V> old = entries.put(key, new Sized<>(value, size));
    bytes += size - (old == null ? 0 : old.bytes);
    Iterator<Sized<V>> oldest = entries.values().iterator();
    while (bytes > capacity && oldest.hasNext()) {
      Sized<V> entry = oldest.next();
      if (!isPinned.test(entry.value)) {
        bytes -= entry.bytes;
        oldest.remove();
      }
    }
  }

  /** Returns a copy, with the least recently used first. */
  public List<V> values() {
    return entries.values().stream().map(Sized::value).toList();
  }

  public void clear() {
    entries.clear();
    bytes = 0;
  }
}
