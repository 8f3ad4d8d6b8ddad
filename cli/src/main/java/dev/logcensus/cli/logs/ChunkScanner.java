package dev.logcensus.cli.logs;

import static java.util.Objects.requireNonNull;

import dev.logcensus.cli.layout.LineFields;
import dev.logcensus.cli.layout.LogFormat;
import dev.logcensus.cli.layout.Timestamp;
import dev.logcensus.internal.records.StackTrace;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Finds the events in a {@link Chunk} of a log, and records them in an {@link EventBatch}. The
 * result for a chunk depends on no other. Not thread-safe.
 */
final class ChunkScanner {
  private static final int MOST_KINDS = 10_000;
  private static final int MOST_TIME_READERS = 16;

  /** Saves a lookup for each event: the index of a kind in the batch with this number. */
  static final class KindIndex {
    private long batchNumber;
    private int index;
  }

  private final EventNamer namer;
  private final Map<EventKind, KindIndex> kindIndexes = new HashMap<>();
  private final List<TimeReader> timeReaders = new ArrayList<>();
  private final LineCache cache = new LineCache();
  private final StackTrace trace = new StackTrace();
  private @Nullable LogFormat cachedFormat;
  private String cachedLogger = "";
  private long batchNumber;

  ChunkScanner(EventNamer namer) {
    this.namer = namer;
  }

  /** Fills the batch with the events of its chunk. */
  @SuppressWarnings("ReferenceEquality") // a format that changes is replaced
  EventBatch scan(EventBatch batch) {
    Chunk chunk = batch.chunk;
    if (chunk.format() != cachedFormat || !chunk.logger().equals(cachedLogger)) {
      cache.clear();
      cachedFormat = chunk.format();
      cachedLogger = chunk.logger();
    }
    batchNumber++;
    int at = chunk.startsInLine() ? cache.scan(chunk.bytes(), 0) + 1 : 0;
    while (at < chunk.length()) {
      at = scanEvent(batch, at);
    }
    return batch;
  }

  /**
   * Takes the line at {@code start} as an event of one line, which nearly all are. If it continues
   * the event before it instead, that event is revised. Returns where the next event may start.
   */
  private int scanEvent(EventBatch batch, int start) {
    byte[] bytes = batch.chunk.bytes();
    int end = cache.scan(bytes, start);
    ParsedLine line = parse(batch.chunk, start, end);
    LineFields fields = line.fields;
    EventKind kind = line.kind;
    boolean isCut = end == batch.chunk.length();
    if (fields == null || kind == null || (isCut && batch.size > 0 && isCutInHeader(fields))) {
      return scanContinuation(batch, start);
    }
    KindIndex known = line.kindIndex;
    if (known != null && known.batchNumber != batchNumber) {
      known.batchNumber = batchNumber;
      known.index = batch.indexOf(kind);
    }
    batch.add(
        known != null ? known.index : batch.indexOf(kind),
        start,
        timeOf(line, fields, bytes, start));
    batch.endsInMessage = isCut;
    return line.isPartial && end + 1 < batch.chunk.length()
        ? scanContinuation(batch, end + 1)
        : end + 1;
  }

  private static boolean isCutInHeader(LineFields fields) {
    return fields.isIncomplete && fields.logger == null;
  }

  private static long timeOf(ParsedLine line, LineFields fields, byte[] bytes, int start) {
    if (line.timeReader != null) {
      return line.timeReader.read(bytes, start + line.timeOffset);
    }
    return fields.time == null ? Timestamp.NONE : fields.time.read();
  }

  /** Takes the line at {@code from}, and all after it that begin no event. */
  private int scanContinuation(EventBatch batch, int from) {
    Chunk chunk = batch.chunk;
    trace.clear();
    int strays = 0;
    int withText = 0;
    int at = from;
    for (boolean continues = true; at < chunk.length(); ) {
      int end = cache.scan(chunk.bytes(), at);
      ParsedLine line = parse(chunk, at, end);
      if (line.kind != null && !continues) {
        break;
      }
      trace.add(line.trace);
      strays += line.isStray() ? 1 : 0;
      withText += line.isBlank ? 0 : 1;
      continues = line.isPartial;
      at = end + 1;
    }
    if (batch.size == 0) {
      batch.leadingLines += withText;
    } else if (withText > 0 && !revise(batch, Math.min(at, chunk.length()))) {
      batch.strayLines += strays;
    }
    return at;
  }

  /** Names the last event again with all its lines. Returns whether those completed its layout. */
  private boolean revise(EventBatch batch, int eventEnd) {
    Chunk chunk = batch.chunk;
    int event = batch.size - 1;
    int start = batch.starts[event];
    ParsedLine first = parse(chunk, start, cache.scan(chunk.bytes(), start));
    LineFields fields = requireNonNull(first.fields);
    boolean joins =
        trace.linesOfMessage() > 0 && (first.isPartial || namer.needsWholeMessage(fields));
    LineFields whole =
        joins
            ? chunk.format().split(join(chunk, start, eventEnd, trace.linesOfMessage() + 1))
            : null;
    // A line that belongs to no event may stand between this one and the next.
    boolean isBetter = whole != null && (fields.isIncomplete || !whole.isIncomplete);
    if (whole != null && isBetter) {
      whole.level =
          whole.levelText == null && fields.levelText != null ? fields.level : whole.level;
      if (fields.time == null && whole.time != null) {
        batch.times[event] = whole.time.read();
      }
    }
    if (isBetter || trace.thrown() != null) {
      LineFields best = whole != null && isBetter ? whole : fields;
      batch.kindIndexes[event] = batch.indexOf(namer.name(best, chunk.logger(), trace));
    }
    return whole != null && fields.isIncomplete && !whole.isIncomplete;
  }

  /** Returns the first lines of an event, without their prefixes. */
  private static String join(Chunk chunk, int start, int eventEnd, int lines) {
    StringBuilder text = new StringBuilder();
    String separator = "";
    int at = start;
    for (int i = 0; i < lines && at < eventEnd && text.length() < Chunk.LONGEST_LINE; i++) {
      int end = Chunk.lineEnd(chunk.bytes(), at, eventEnd);
      LogFormat.UnwrappedLine line = chunk.format().read(Chunk.line(chunk.bytes(), at, end));
      text.append(separator).append(line.text());
      separator = line.isPartial() ? "" : "\n";
      at = end + 1;
    }
    return text.toString();
  }

  /** Takes the line that the cache has just scanned. */
  private ParsedLine parse(Chunk chunk, int start, int end) {
    ParsedLine known = cache.find(chunk.bytes(), start);
    return known != null ? known : parseAnew(chunk, start, end);
  }

  private ParsedLine parseAnew(Chunk chunk, int start, int end) {
    LogFormat.UnwrappedLine line = chunk.format().read(Chunk.line(chunk.bytes(), start, end));
    LineFields fields = line.fields();
    ParsedLine parsed =
        new ParsedLine(line, fields == null ? null : namer.name(fields, chunk.logger(), null));
    boolean mayBeKept = fields == null || (namer.ignoresDigits() && fields.stackTrace == null);
    if (mayBeKept && cache.offer(parsed, chunk.bytes(), start, end) && fields != null) {
      if (kindIndexes.size() == MOST_KINDS) {
        kindIndexes.clear();
      }
      parsed.kindIndex =
          kindIndexes.computeIfAbsent(requireNonNull(parsed.kind), kind -> new KindIndex());
      parsed.timeReader = fields.time == null ? null : readerOf(fields.time);
    }
    return parsed;
  }

  private TimeReader readerOf(Timestamp time) {
    for (TimeReader reader : timeReaders) {
      if (reader.reads(time)) {
        return reader;
      }
    }
    if (timeReaders.size() == MOST_TIME_READERS) {
      timeReaders.remove(0);
    }
    timeReaders.add(new TimeReader(time));
    return timeReaders.get(timeReaders.size() - 1);
  }
}
