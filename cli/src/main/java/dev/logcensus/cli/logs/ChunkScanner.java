package dev.logcensus.cli.logs;

import java.util.LinkedHashMap;
import java.util.Map;

/**
 * Finds the events in a {@link Chunk} of a log, and records them in an {@link EventBatch}. The
 * result for a chunk depends on no other. Not thread-safe.
 */
final class ChunkScanner {
  private final EventNamer namer;
  private final LineParser parser;
  private final Map<String, StreamEvents> streams = new LinkedHashMap<>();

  ChunkScanner(EventNamer namer) {
    this.namer = namer;
    parser = new LineParser(namer);
  }

  /** Fills the batch with the events of its chunk. */
  EventBatch scan(EventBatch batch) {
    Chunk chunk = batch.chunk;
    parser.begin(batch);
    streams.clear();
    StreamEvents stream = streamOf("", batch);
    if (chunk.format().isNewestFirst()) {
      for (int start = chunk.length(); start > 0; ) {
        start = Chunk.lineStart(chunk.bytes(), start - 1);
        stream = take(start, parser.findEnd(start), stream, batch);
      }
    } else {
      for (int start = 0, end; start < chunk.length(); start = end + 1) {
        end = parser.findEnd(start);
        stream = take(start, end, stream, batch);
      }
    }
    streams.values().forEach(StreamEvents::finish);
    return batch;
  }

  /** Returns the line's stream. One without an envelope is of that before it. */
  private StreamEvents take(int start, int end, StreamEvents before, EventBatch batch) {
    ParsedLine line = parser.parse(start, end);
    StreamEvents stream = line.stream == null ? before : streamOf(line.stream, batch);
    stream.add(line, start, end);
    return stream;
  }

  private StreamEvents streamOf(String name, EventBatch batch) {
    StreamEvents stream = streams.get(name);
    if (stream == null) {
      stream = new StreamEvents(name, batch, parser, namer);
      streams.put(name, stream);
    }
    return stream;
  }
}
