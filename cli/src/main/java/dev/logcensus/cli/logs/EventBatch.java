package dev.logcensus.cli.logs;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.logcensus.internal.text.TraceSize;
import java.io.ByteArrayOutputStream;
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

  @SuppressWarnings("ArrayRecordComponent") // nothing compares it
  private record Text(byte[] bytes, int start, int end) {}

  final Chunk chunk;

  /** In the order in which each first came. */
  final List<EventKind> kinds = new ArrayList<>();

  private final Map<EventKind, Integer> indexes = new HashMap<>();

  int size;
  int[] kindIndexes;
  private int[] starts;
  private int[] lengths;

  /** As {@link Timestamp#read} gives them. */
  long[] times;

  /** The bytes of the events between whose lines others stand, by their indexes. */
  private final Map<Integer, ByteArrayOutputStream> scattered = new HashMap<>();

  /** By stream: the bytes before its first event, which end one of an earlier chunk. */
  final Map<String, Long> leadingBytes = new HashMap<>();

  /** By stream: the index of its last event. */
  final Map<String, Integer> lastEvents = new HashMap<>();

  /** Lines that are neither an event's first line nor a part of a stack trace, nor indented. */
  int strayLines;

  /** The events whose first lines fit no layout. */
  int tentativeEvents;

  /** The bytes of a last line that ends within its header. */
  int cutBytes;

  /** Whether the last event's first line has no end, so that its message may have been cut. */
  boolean endsInMessage;

  /** Takes over the arrays of a batch that has been counted, if there is one. */
  EventBatch(Chunk chunk, @Nullable EventBatch spent) {
    this.chunk = chunk;
    kindIndexes = spent == null ? new int[FIRST_SIZE] : spent.kindIndexes;
    starts = spent == null ? new int[FIRST_SIZE] : spent.starts;
    lengths = spent == null ? new int[FIRST_SIZE] : spent.lengths;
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

  /**
   * Adds an event that so far has the bytes from {@code start} to {@code end}. Returns its index.
   */
  int add(int kindIndex, int start, int end, long time) {
    if (size == starts.length) {
      kindIndexes = Arrays.copyOf(kindIndexes, 2 * size);
      starts = Arrays.copyOf(starts, 2 * size);
      lengths = Arrays.copyOf(lengths, 2 * size);
      times = Arrays.copyOf(times, 2 * size);
    }
    kindIndexes[size] = kindIndex;
    starts[size] = start;
    lengths[size] = end - start;
    times[size] = time;
    return size++;
  }

  /** Adds a line to an event. */
  void extend(int event, int start, int end) {
    ByteArrayOutputStream gathered = scattered.isEmpty() ? null : scattered.get(event);
    if (gathered == null && starts[event] + lengths[event] != start) {
      gathered = new ByteArrayOutputStream();
      gathered.write(chunk.bytes(), starts[event], lengths[event]);
      if (chunk.bytes()[starts[event] + lengths[event] - 1] != '\n') {
        gathered.write('\n'); // the last line of a file whose newest line is first
      }
      scattered.put(event, gathered);
    }
    if (gathered != null) {
      gathered.write(chunk.bytes(), start, end - start);
    }
    lengths[event] += end - start;
  }

  /** Returns the size of an event in the file. */
  long bytes(int event) {
    return starts[event] == 0 ? lengths[event] + chunk.droppedBytes() : lengths[event];
  }

  /** Returns the first lines of an event as they are in the file, without their ends. */
  List<String> lines(int event, int most) {
    Text text = textOf(event);
    int limit = Math.min(text.end, text.start + Chunk.LONGEST_MESSAGE);
    List<String> lines = new ArrayList<>();
    for (int at = text.start, end; at < limit && lines.size() < most; at = end + 1) {
      end = Chunk.lineEnd(text.bytes, at, text.end);
      lines.add(Chunk.line(text.bytes, at, end));
    }
    return lines;
  }

  /** Returns the start of an event as it is in the file. */
  String text(int event, int mostBytes) {
    Text text = textOf(event);
    return new String(text.bytes, text.start, Math.min(text.end - text.start, mostBytes), UTF_8);
  }

  /** Returns how much of an event is stack trace. */
  int traceBytes(int event) {
    String exception = kinds.get(kindIndexes[event]).statement().exception();
    Text text = textOf(event);
    return exception == null ? 0 : TraceSize.in(text.bytes, text.start, text.end, exception);
  }

  private Text textOf(int event) {
    ByteArrayOutputStream gathered = scattered.get(event);
    return gathered != null
        ? new Text(gathered.toByteArray(), 0, gathered.size())
        : new Text(chunk.bytes(), starts[event], starts[event] + lengths[event]);
  }
}
