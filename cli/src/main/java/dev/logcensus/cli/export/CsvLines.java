package dev.logcensus.cli.export;

import java.io.IOException;
import java.io.InputStream;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import org.apache.commons.io.input.ProxyInputStream;

/**
 * Puts each row of CSV on one line, so that rows can be cached and read in parallel as lines are.
 * It replaces the line feeds within quotes, and so keeps the size of each row.
 */
public final class CsvLines extends ProxyInputStream {
  /** A vertical tab, which no reader takes for the end of a row. */
  public static final char LINE_BREAK = 0x0B;

  private static final VarHandle WORDS =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

  private static final long ONES = 0x0101010101010101L;

  private final char delimiter;
  private boolean inQuotes;

  /** Whether the last quote closed a quoted value. */
  private boolean hasClosed;

  private byte previous = '\n';

  CsvLines(InputStream in, char delimiter) {
    super(in);
    this.delimiter = delimiter;
  }

  @Override
  public int read(byte[] bytes, int from, int length) throws IOException {
    int read = super.read(bytes, from, length);
    for (int i = from; i < from + read; i++) {
      i = nextMark(bytes, i, from + read - 1);
      if (bytes[i] == '"') {
        byte before = i == from ? previous : bytes[i - 1];
        // A quote within an unquoted value opens nothing, and a doubled one opens again.
        boolean opens = before == delimiter || before == '\n' || (before == '"' && hasClosed);
        hasClosed = inQuotes;
        inQuotes = !inQuotes && opens;
      } else if (bytes[i] == '\n' && inQuotes) {
        bytes[i] = LINE_BREAK;
      }
    }
    previous = read > 0 ? bytes[from + read - 1] : previous;
    return read;
  }

  /**
   * Skips to the next quote or line feed, eight bytes at a time. It may stop early near the end.
   */
  private static int nextMark(byte[] bytes, int from, int last) {
    int at = from;
    for (; at + Long.BYTES <= last; at += Long.BYTES) {
      long word = (long) WORDS.get(bytes, at);
      long marks = zeroBytes(word ^ ('"' * ONES)) | zeroBytes(word ^ ('\n' * ONES));
      if (marks != 0) {
        return at + Long.numberOfTrailingZeros(marks) / Byte.SIZE;
      }
    }
    return at;
  }

  /** The lowest bit that is set in the result is the high bit of the first byte that is zero. */
  private static long zeroBytes(long word) {
    return (word - ONES) & ~word & (ONES << 7);
  }
}
