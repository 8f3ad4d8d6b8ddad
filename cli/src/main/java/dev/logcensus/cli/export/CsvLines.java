package dev.logcensus.cli.export;
import java.io.InputStream;
import java.io.IOException;
import org.apache.commons.io.input.ProxyInputStream;

/**
 * Puts each row of CSV on one line, so that rows can be cached and read in parallel as lines are. It
 * replaces the line feeds within quotes, and so keeps the size of each row.
 */
final class CsvLines extends ProxyInputStream {
  /** A vertical tab, which no reader takes for the end of a row. */
  static final char LINE_BREAK = 0x0B;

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
}
