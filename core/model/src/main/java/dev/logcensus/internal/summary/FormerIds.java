package dev.logcensus.internal.summary;

import dev.logcensus.internal.wire.WireFormatException;
import dev.logcensus.internal.wire.WireInput;
import dev.logcensus.internal.wire.WireOutput;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.LongUnaryOperator;

/**
 * Maps the ids of statements that {@link Summary#fold} recently merged to the ids that replaced
 * them, so that an id from an earlier report or alert can still be looked up.
 */
final class FormerIds {
  private static final int CAPACITY = 1024;

  /** Each fold adds a variable, so no true chain is longer than a template has words. */
  private static final int LONGEST_CHAIN = 32;

  private final Map<Long, Long> successors = new LinkedHashMap<>();

  void add(long former, long successor) {
    if (former != successor
        && successors.put(former, successor) == null
        && successors.size() > CAPACITY) {
      successors.remove(successors.keySet().iterator().next());
    }
  }

  void add(FormerIds other) {
    other.successors.forEach(this::add);
  }

  long current(long id) {
    long current = id;
    for (int step = 0; step < LONGEST_CHAIN; step++) {
      current = successors.getOrDefault(current, current);
    }
    return current;
  }

  void writeTo(WireOutput out) {
    out.map(successors, WireOutput::fixed, WireOutput::fixed);
  }

  void readFrom(WireInput in) throws WireFormatException {
    for (int left = in.count("former ids", CAPACITY); left > 0; left--) {
      add(in.fixed(), in.fixed());
    }
  }

  /** Takes the values of folded statements out of {@code byId}, and hands each to its new id. */
  static <V> void move(Map<Long, V> byId, LongUnaryOperator newId, BiConsumer<Long, V> absorb) {
    for (long id : List.copyOf(byId.keySet())) {
      V value = newId.applyAsLong(id) == id ? null : byId.remove(id);
      if (value != null) {
        absorb.accept(newId.applyAsLong(id), value);
      }
    }
  }
}
