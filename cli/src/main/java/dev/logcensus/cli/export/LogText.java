package dev.logcensus.cli.export;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The text of a log, with one record or line of the application on each line.
 *
 * @param csv the header, if the lines are rows of CSV
 */
public record LogText(InputStream lines, @Nullable CsvHeader csv) {
  private static final int EXAMINED = 1 << 16;
  private static final Pattern JSON_START = Pattern.compile("\\s*(?:\\[\\s*)?\\{\\s*\"");

  /** Whether the lines come from a JSON document, which is read only to its present end. */
  public boolean isDocument() {
    return lines instanceof JsonDocument;
  }

  /**
   * Takes text in UTF-8. It waits for the first 64 KiB, which tell what the text is.
   *
   * @param isLive whether to go by what has come so far, and to take no JSON document
   */
  public static LogText of(PeekableStream in, boolean isLive) throws IOException {
    byte[] start = in.peek(isLive ? Math.min(EXAMINED, in.available()) : EXAMINED);
    String head = new String(start, UTF_8);
    if (head.startsWith("\uFEFF")) {
      in.skipNBytes(3);
      return of(in, isLive);
    }
    if (JSON_START.matcher(head).lookingAt()) {
      return new LogText(isLive ? in : JsonDocument.lines(in, start), null);
    }
    CsvHeader csv = CsvHeader.find(head);
    return new LogText(csv == null ? in : new CsvLines(in, csv.delimiter()), csv);
  }
}
