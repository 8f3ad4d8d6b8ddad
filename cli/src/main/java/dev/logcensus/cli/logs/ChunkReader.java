package dev.logcensus.cli.logs;

import dev.logcensus.cli.envelope.LogFormat;
import dev.logcensus.cli.export.CsvHeader;
import dev.logcensus.cli.export.LogText;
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
      "it is a binary file, and neither a log, an archive of logs nor a logcensus snapshot";

  private static final int SAMPLE_PLACES = 40;
  private static final int LINES_IN_A_PLACE = 10;

  /** A log that is being followed has its format found anew until it has this many lines. */
  private static final int LINES_FOR_A_FORMAT = 50;

  /** How long a pipe may pause within one event. */
  private static final long PAUSE_MILLIS = 50;

  private final InputStream in;
  private final LogFile file;
  private final @Nullable CsvHeader csv;
  private final LogSettings settings;
  private final List<String> firstLines = new ArrayList<>();
  private @Nullable LogFormat format;
  private byte[] carried = {};
  private boolean endsLinesWithCr;
  private @Nullable LongLine longLine;
  private boolean hasEnded;
  private boolean wasCutShort;

  ChunkReader(LogText text, LogFile file, LogSettings settings) {
    this.in = text.lines();
    this.csv = text.csv();
    this.file = file;
    this.settings = settings;
  }

  /**
   * Reads the next chunk into the buffer, and returns null at the end.
   *
   * @param follows whether more may come: then a line is held back until its end has been written,
   *     and a pipe's lines are passed on whenever it pauses
   */
  @Nullable Chunk next(byte[] buffer, boolean follows) throws IOException {
    int length = readLines(buffer, follows);
    boolean isLast = length < Chunk.SIZE && (!follows || (file.isPipe() && hasEnded));
    int lines = isLast ? length : Chunk.lineStart(buffer, length);
    if (lines == 0) {
      carried = Arrays.copyOf(buffer, length);
      return null;
    }
    LogFormat known = formatOf(buffer, lines);
    int wholeLines = Chunk.lineStart(buffer, lines);
    int end = ChunkEnd.find(buffer, wholeLines, known);
    if (end == ChunkEnd.NO_EVENT) {
      known = known.widenedBy(sample(buffer, lines));
      end = ChunkEnd.find(buffer, wholeLines, known);
    }
    end = end == ChunkEnd.NO_EVENT || length < Chunk.SIZE ? lines : end;
    format = known;
    carried = Arrays.copyOfRange(buffer, end, length);
    Chunk chunk =
        new Chunk(
            buffer, end, known, file.logger(), longLine == null ? 0 : longLine.droppedBytes());
    longLine = null;
    buffer[end] = '\n';
    return chunk;
  }

  /** Fills the buffer after what was carried over, with at least one line if there is one yet. */
  private int readLines(byte[] buffer, boolean follows) throws IOException {
    System.arraycopy(carried, 0, buffer, 0, carried.length);
    boolean waits = follows && file.isPipe();
    int length = carried.length;
    while (true) {
      int before = length;
      length = fill(buffer, length, waits);
      if (format == null && !follows && longLine == null) {
        endsLinesWithCr = Chunk.lineStart(buffer, length) == 0;
      }
      for (int i = before; endsLinesWithCr && i < length; i++) {
        buffer[i] = buffer[i] == '\r' ? (byte) '\n' : buffer[i];
      }
      boolean hasLine = Chunk.lineStart(buffer, length) > 0;
      if (longLine == null && !hasLine && length == Chunk.SIZE) {
        requireText(buffer, length);
        longLine = new LongLine();
      }
      if (longLine != null && !longLine.hasEnded()) {
        length = longLine.shorten(buffer, length);
      }
      if (hasEnded || (hasLine && (waits || length == Chunk.SIZE))) {
        return length;
      }
    }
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
    requireText(buffer, length);
    firstLines.addAll(sample(buffer, length));
    return LogFormat.detect(firstLines, csv, settings.pattern(), settings.zone());
  }

  private void requireText(byte[] buffer, int length) throws IOException {
    if (format == null && csv == null && isBinary(buffer, length)) {
      throw new IOException(BINARY);
    }
  }

  /**
   * Whether the start of a file is no text. A tenth of compressed data is control characters. Runs
   * of NULs alone prove nothing, since a log that was truncated under its writer has them too.
   */
  private static boolean isBinary(byte[] bytes, int length) {
    int end = Math.min(length, 1 << 16);
    int controls = 0;
    int others = 0;
    for (int i = 0; i < end; i++) {
      byte b = bytes[i];
      boolean isControl = b >= 0 && b < ' ' && b != '\t' && b != '\n' && b != '\r' && b != 0x1B;
      if (!isControl) {
        others++;
      } else if (b != 0 || i == 0 || bytes[i - 1] != 0) {
        controls++;
      }
    }
    return (controls > 3 && controls * 20 > others) || (others == 0 && end > 0);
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
