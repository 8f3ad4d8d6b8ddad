package dev.logcensus.internal.summary;

import dev.logcensus.internal.sketch.DistinctCounter;
import dev.logcensus.internal.wire.WireFormatException;
import dev.logcensus.internal.wire.WireInput;
import dev.logcensus.internal.wire.WireOutput;
import java.util.HashMap;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Counts distinct values, such as users, under each name that the rules give. It keeps only hashes
 * of the values.
 */
final class DistinctValues {
  private static final int MAX_NAMES = 16;

  private final Map<String, DistinctCounter> byName = new HashMap<>(4);

  // The last name and hash are cached, because there is usually one name and consecutive events of
  // a request have the same value.
  private @Nullable String lastName;
  private @Nullable DistinctCounter lastCounter;
  private long lastHash;

  @SuppressWarnings("ReferenceEquality") // The identity check is only a fast path.
  void add(String name, long hash) {
    if (lastCounter == null || name != lastName) {
      lastCounter = counterOf(name);
      lastName = name;
    } else if (hash == lastHash) {
      return;
    }
    lastCounter.add(hash);
    lastHash = hash;
  }

  void add(DistinctValues other) {
    other.byName.forEach((name, counter) -> counterOf(name).add(counter));
  }

  SortedMap<String, DistinctCount> counts(boolean partial) {
    SortedMap<String, DistinctCount> counts = new TreeMap<>();
    byName.forEach(
        (name, counter) ->
            counts.put(
                name,
                new DistinctCount(
                    counter.estimate(),
                    counter.isExact() ? 0 : DistinctCounter.STANDARD_ERROR,
                    partial)));
    return counts;
  }

  long footprint() {
    return 112 + byName.values().stream().mapToLong(counter -> 32 + counter.footprint()).sum();
  }

  void writeTo(WireOutput out) {
    out.map(byName, WireOutput::text, (to, counter) -> counter.writeTo(to));
  }

  void readFrom(WireInput in) throws WireFormatException {
    for (int left = in.count("distinct counts", MAX_NAMES); left > 0; left--) {
      counterOf(in.text()).add(DistinctCounter.readFrom(in));
    }
  }

  private DistinctCounter counterOf(String name) {
    return BoundedMaps.entry(byName, name, MAX_NAMES, DistinctCounter::new);
  }
}
