package dev.logcensus.cli.logs;

import dev.logcensus.cli.layout.Timestamp;
import dev.logcensus.internal.text.TraceSize;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The events of one {@link Chunk}, in order. A {@link ChunkScanner} fills it, and {@link
 * LogCounter} counts it.
 */
final class EventBatch {
  private static final int FIRST_SIZE = 1 << 12;

  final Chunk chunk;

  /** In the order in which each first came. */
  final List<EventKind> kinds = new ArrayList<>();

  private final Map<EventKind, Integer> indexes = new HashMap<>();

  int size;
  int[] kindIndexes;

  /**
   * An event goes on until the next one starts. What comes before the first ends an earlier one.
   */
  int[] starts;

  /** As {@link Timestamp#read} gives them. */
  long[] times;

  /** Lines that are neither an event's first line nor a part of a stack trace, nor indented. */
  int strayLines;

  /** Lines with any text before the first event. */
  int leadingLines;

  /** Whether the last event's first line has no end, so that its message may have been cut. */
  boolean endsInMessage;

  /** Takes over the arrays of a batch that has been counted, if there is one. */
  EventBatch(Chunk chunk, @Nullable EventBatch spent) {
    this.chunk = chunk;
    kindIndexes = spent == null ? new int[FIRST_SIZE] : spent.kindIndexes;
    starts = spent == null ? new int[FIRST_SIZE] : spent.starts;
    times = spent == null ? new long[FIRST_SIZE] : spent.times;
  }

  int indexOf(EventKind kind) {
    Integer index = indexes.putIfAbsent(kind, kinds.size());
    if (index != null) {
      return index;
    }
    kinds.add(kind);
    return kinds.size() - 1;
  }

  void add(int kindIndex, int start, long time) {
    if (size == starts.length) {
      kindIndexes = Arrays.copyOf(kindIndexes, 2 * size);
      starts = Arrays.copyOf(starts, 2 * size);
      times = Arrays.copyOf(times, 2 * size);
    }
    kindIndexes[size] = kindIndex;
    starts[size] = start;
    times[size++] = time;
  }

  /** Returns where an event ends; for -1, where the first one starts. */
  int end(int event) {
    return event + 1 < size ? starts[event + 1] : chunk.length();
  }

  /** Returns how much of an event is stack trace. */
  int traceBytes(int event) {
    String exception = kinds.get(kindIndexes[event]).statement().exception();
    return exception == null
        ? 0
        : TraceSize.in(chunk.bytes(), starts[event], end(event), exception);
  }
}
