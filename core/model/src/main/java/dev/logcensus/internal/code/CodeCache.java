package dev.logcensus.internal.code;

import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Supplier;
import java.util.function.ToIntFunction;

/** Keeps what was read and analysed most recently, up to a number of bytes. */
final class CodeCache {
  private record Key(long source, String kind, String name) {}

  private record Entry(Object value, long bytes) {}

  private final Map<Key, Entry> entries = new LinkedHashMap<>(64, 0.75f, true);
  private final long capacity;
  private long bytes;

  CodeCache(long capacity) {
    this.capacity = capacity;
  }

  /** The maker may use the cache itself. All values of one kind must have one type. */
  @SuppressWarnings("unchecked")
  <T> T get(long source, String kind, String name, Supplier<T> maker, ToIntFunction<T> size) {
    Key key = new Key(source, kind, name);
    Entry cached = entries.get(key);
    if (cached != null) {
      return (T) cached.value();
    }
    T value = maker.get();
    Entry entry = new Entry(value, 160L + name.length() + size.applyAsInt(value));
    if (entry.bytes() <= capacity / 2 && entries.putIfAbsent(key, entry) == null) {
      bytes += entry.bytes();
      for (Iterator<Entry> oldest = entries.values().iterator(); bytes > capacity; ) {
        bytes -= oldest.next().bytes();
        oldest.remove();
      }
    }
    return value;
  }
}
