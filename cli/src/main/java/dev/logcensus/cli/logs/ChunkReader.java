package dev.logcensus.cli.logs;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.logcensus.cli.layout.LayoutPattern;
import dev.logcensus.cli.layout.LogFormat;
import dev.logcensus.internal.records.TraceLine;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Cuts the text of one log into chunks that end where an event ends, and finds its format. */
final class ChunkReader {
  private static final String BINARY =
      "it is a binary file, and neither a log, a gzipped log nor a logcensus snapshot";

  private static final int SAMPLE_PLACES = 40;
  private static final int LINES_IN_A_PLACE = 10;

  /** If this many lines at the end of a chunk begin no event, the layout may have changed. */
  private static final int LINES_WITHOUT_EVENT = 32;

  /** A log that is being followed has its format found anew until it has this many lines. */
  private static final int LINES_FOR_A_FORMAT = 50;

  /** How long a pipe may pause within one event. */
  private static final long PAUSE_MILLIS = 50;

  private final InputStream in;
  private final LogFile file;
  private final @Nullable LayoutPattern pattern;
  private final List<String> firstLines = new ArrayList<>();
  private @Nullable LogFormat format;
  private byte[] carried = {};
  private boolean endsLinesWithCr;
  private boolean inLine;
  private boolean hasEnded;
  private boolean wasCutShort;

  ChunkReader(InputStream in, LogFile file, @Nullable LayoutPattern pattern) {
    this.in = in;
    this.file = file;
    this.pattern = pattern;
  }

  /**
   * Reads the next chunk into the buffer, and returns null at the end.
   *
   * @param follows whether more may come: then a line is held back until its end has been written,
   *     and a pipe's lines are passed on whenever it pauses
   */
  @Nullable Chunk next(byte[] buffer, boolean follows) throws IOException {
    System.arraycopy(carried, 0, buffer, 0, carried.length);
    boolean waits = follows && file.isPipe();
    int length = fill(buffer, carried.length, waits);
    while (waits && !hasEnded && length < Chunk.SIZE && lineStart(buffer, length) == 0) {
      length = fill(buffer, length, true);
    }
    if (format == null && !follows) {
      endsLinesWithCr = lineStart(buffer, length) == 0;
    }
    for (int i = 0; endsLinesWithCr && i < length; i++) {
      buffer[i] = buffer[i] == '\r' ? (byte) '\n' : buffer[i];
    }
    boolean isLast = length < Chunk.SIZE && (!follows || (file.isPipe() && hasEnded));
    int lines = isLast ? length : lineStart(buffer, length);
    if (lines == 0 && length < Chunk.SIZE) {
      carried = Arrays.copyOf(buffer, length);
      return null;
    }
    int end = lines == 0 ? length : lines;
    LogFormat known = formatOf(buffer, end);
    if (length == Chunk.SIZE && lines > 0) {
      end = lastEventStart(buffer, lines, known);
    }
    if (end < 0
        || (length < Chunk.SIZE && lastEventStart(buffer, lineStart(buffer, end), known) < 0)) {
      known = known.widenedBy(sample(buffer, lines));
      end = end < 0 ? lastEventStart(buffer, lines, known) : end;
      end = end < 0 ? lines : end;
    }
    format = known;
    carried = Arrays.copyOfRange(buffer, end, length);
    Chunk chunk = new Chunk(buffer, end, known, file.logger(), inLine);
    inLine = buffer[end - 1] != '\n';
    buffer[end] = '\n';
    return chunk;
  }

  /** Null until a chunk has been read. */
  @Nullable LogFormat format() {
    return format;
  }

  /** Whether compressed data ended too early. */
  boolean wasCutShort() {
    return wasCutShort;
  }

  private int fill(byte[] buffer, int from, boolean untilPause) throws IOException {
    int length = from;
    hasEnded = wasCutShort;
    while (length < Chunk.SIZE && !hasEnded) {
      try {
        // Larger reads go through memory that is not in the processor's cache.
        int read = in.read(buffer, length, Math.min(Chunk.SIZE - length, 1 << 16));
        hasEnded = read < 0;
        length += Math.max(0, read);
      } catch (EOFException cut) {
        hasEnded = true;
        wasCutShort = true;
      }
      if (format == null && firstLines.isEmpty()) {
        length = withoutPreamble(buffer, length);
      }
      if (untilPause && !hasEnded && pauses()) {
        break;
      }
    }
    return length;
  }

  /** Drops a byte order mark, and the hole that truncation leaves before a writer's position. */
  private int withoutPreamble(byte[] buffer, int length) throws IOException {
    int start =
        length > 2
                && buffer[0] == (byte) 0xEF
                && buffer[1] == (byte) 0xBB
                && buffer[2] == (byte) 0xBF
            ? 3
            : 0;
    while (start < length && buffer[start] == 0) {
      start++;
    }
    if (start == length && start > 3 && file.isPipe()) {
      throw new IOException(BINARY);
    }
    if (start > 0) {
      System.arraycopy(buffer, start, buffer, 0, length - start);
    }
    return length - start;
  }

  private boolean pauses() throws IOException {
    if (in.available() == 0) {
      try {
        Thread.sleep(PAUSE_MILLIS);
      } catch (InterruptedException e) {
        Thread.currentThread().interrupt();
      }
    }
    return in.available() == 0;
  }

  private LogFormat formatOf(byte[] buffer, int length) throws IOException {
    if (format != null && firstLines.size() >= LINES_FOR_A_FORMAT) {
      return format;
    }
    if (format == null && LogBytes.isBinary(buffer, 0, length)) {
      throw new IOException(BINARY);
    }
    firstLines.addAll(sample(buffer, length));
    LogFormat found = LogFormat.detect(firstLines, pattern);
    String start = new String(buffer, 0, Math.min(length, 20), UTF_8);
    if (format == null && found.isBare() && start.matches("(?s)\\[\\s*\\{\\s*\".*")) {
      throw new IOException(
          "it is one JSON array. A log has an object on each line, as jq -c '.[]' writes it");
    }
    return found;
  }

  /**
   * Returns where the last event begins: -1 if the last lines fit no layout, and the end if it is
   * huge.
   */
  private static int lastEventStart(byte[] buffer, int end, LogFormat format) {
    int strays = 0;
    int start = end;
    while (start > 0 && strays < LINES_WITHOUT_EVENT && end - start < Chunk.LONGEST_LINE) {
      int lineEnd = start - 1;
      start = lineStart(buffer, lineEnd);
      LogFormat.UnwrappedLine line = format.read(Chunk.line(buffer, start, lineEnd));
      if (line.fields() != null) {
        return start > 0 ? start : end;
      }
      strays += TraceLine.parse(line.text()).kind() == TraceLine.LineKind.TEXT ? 1 : 0;
    }
    return strays > 0 ? -1 : end;
  }

  /** Returns the index after the last line feed before {@code end}, or 0. */
  private static int lineStart(byte[] buffer, int end) {
    int i = end;
    while (i > 0 && buffer[i - 1] != '\n') {
      i--;
    }
    return i;
  }

  /**
   * Returns runs of lines from all over the buffer. Stack frames are left out, or they would crowd
   * out the lines that have headers.
   */
  private static List<String> sample(byte[] buffer, int length) {
    List<String> lines = new ArrayList<>();
    int at = 0;
    for (long place = 0; place < SAMPLE_PLACES; place++) {
      int wanted = (int) (place * length / SAMPLE_PLACES);
      at = wanted > at ? Chunk.lineEnd(buffer, wanted - 1, length) + 1 : at;
      for (int taken = 0; taken < LINES_IN_A_PLACE && at < length; ) {
        int end = Chunk.lineEnd(buffer, at, length);
        if (buffer[at] != '\t') {
          lines.add(Chunk.line(buffer, at, end));
          taken++;
        }
        at = end + 1;
      }
    }
    return lines;
  }
}
