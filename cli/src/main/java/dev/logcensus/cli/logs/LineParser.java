package dev.logcensus.cli.logs;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.logcensus.cli.envelope.LogFormat;
import dev.logcensus.cli.envelope.LogLine;
import dev.logcensus.cli.layout.LineFields;
import dev.logcensus.internal.time.Timestamp;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Parses the lines of one chunk after another, through a {@link LineCache}. Not thread-safe. */
final class LineParser {
  private static final int MOST_KINDS = 10_000;
  private static final int MOST_TIME_READERS = 32;

  /** Saves a lookup for each event: the index of a kind in the batch with this number. */
  static final class KindIndex {
    private long batchNumber;
    private int index;
  }

  private final EventNamer namer;
  private final Map<EventKind, KindIndex> kindIndexes = new HashMap<>();
  private final List<TimeReader> timeReaders = new ArrayList<>();
  private final LineCache cache = new LineCache();
  private byte[] bytes = {};
  private @Nullable LogFormat format;
  private String logger = "";
  private long batchNumber;

  LineParser(EventNamer namer) {
    this.namer = namer;
  }

  /** Makes the other methods apply to the chunk of this batch. */
  void begin(EventBatch batch) {
    Chunk chunk = batch.chunk;
    if (!chunk.format().equals(format) || !chunk.logger().equals(logger)) {
      cache.clear();
      format = chunk.format();
      logger = chunk.logger();
    }
    bytes = chunk.bytes();
    batchNumber++;
  }

  /** Returns the index of the line feed that ends the line at {@code start}. */
  int findEnd(int start) {
    return cache.scan(bytes, start);
  }

  /** Takes the line whose end was found last. */
  ParsedLine parse(int start, int end) {
    ParsedLine known = cache.find(bytes, start);
    return known != null ? known : parseAnew(start, end);
  }

  /** Takes the pieces of a split line. */
  ParsedLine parsePieces(List<String> pieces) {
    return parsed(requireNonNull(format).readPieces(pieces));
  }

  /** Returns the index in the batch of the event that a line begins. */
  int kindIndexOf(ParsedLine line, EventBatch batch) {
    KindIndex known = line.kindIndex;
    if (known == null) {
      return batch.indexOf(requireNonNull(line.kind));
    }
    if (known.batchNumber != batchNumber) {
      known.batchNumber = batchNumber;
      known.index = batch.indexOf(requireNonNull(line.kind));
    }
    return known.index;
  }

  long timeOf(ParsedLine line, int start) {
    if (line.timeReader != null) {
      return line.timeReader.read(bytes, start + line.timeOffset);
    }
    return timeOf(line.fields);
  }

  private static long timeOf(@Nullable LineFields fields) {
    return fields == null || fields.time == null ? Timestamp.NONE : fields.time.read();
  }

  private ParsedLine parsed(LogLine line) {
    LineFields fields = line.fields();
    return new ParsedLine(
        line, fields == null ? null : namer.name(fields, logger, null, !line.isTentative()));
  }

  private ParsedLine parseAnew(int start, int end) {
    ParsedLine parsed = parsed(requireNonNull(format).read(Chunk.line(bytes, start, end)));
    LineFields fields = parsed.fields;
    boolean mayBeKept = fields == null || (namer.ignoresDigits() && fields.stackTrace == null);
    if (!mayBeKept || !cache.wants(start, end)) {
      return parsed;
    }
    // Each character of this text is one byte of the line.
    String line = new String(bytes, start, end - start, ISO_8859_1);
    Timestamp time = fields == null ? null : fields.time;
    parsed.timeOffset = time == null ? -1 : offsetOf(time, line);
    byte[] mask = time != null && parsed.timeOffset < 0 ? null : LineMask.of(parsed, line);
    if (mask == null) {
      return parsed;
    }
    // Equal names of streams are then the same object, and are compared at once.
    parsed.stream = parsed.stream == null ? null : parsed.stream.intern();
    cache.add(parsed, mask, bytes, start, end);
    if (parsed.kind != null) {
      if (kindIndexes.size() == MOST_KINDS) {
        kindIndexes.clear();
      }
      parsed.kindIndex = kindIndexes.computeIfAbsent(parsed.kind, kind -> new KindIndex());
      parsed.timeReader = time == null ? null : readerOf(time);
    }
    return parsed;
  }

  /** An envelope may repeat the time. The copy that was read is the one whose change would show. */
  private int offsetOf(Timestamp time, String line) {
    int first = line.indexOf(time.text());
    if (first < 0 || line.indexOf(time.text(), first + 1) < 0) {
      return first;
    }
    String other =
        time.text().replaceAll("\\d(?=\\D*$)", time.text().matches("(?s).*0\\D*") ? "1" : "0");
    for (int at = first; at >= 0; at = line.indexOf(time.text(), at + 1)) {
      String changed = line.substring(0, at) + other + line.substring(at + time.text().length());
      LineFields read =
          requireNonNull(format)
              .read(new String(changed.getBytes(ISO_8859_1), UTF_8).stripTrailing())
              .fields();
      if (read != null && read.time != null && read.time.text().equals(other)) {
        return at;
      }
    }
    return -1;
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
