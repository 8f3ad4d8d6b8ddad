package dev.logcensus.cli.export;

import dev.logcensus.cli.layout.RecordKeys;
import dev.logcensus.internal.records.Field;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;
import org.jspecify.annotations.Nullable;

/**
 * The line of a CSV export that names its columns. Any thread may use it.
 *
 * @param titles the lines above it, which a spreadsheet may have added
 */
public record CsvHeader(
    char delimiter, List<String> columns, String messageColumn, List<String> titles) {
  private static final int MOST_TITLES = 6;
  private static final Pattern COLUMN =
      Pattern.compile("(?:[\\p{L}_@#$][\\p{L}\\p{N}_@.\\[\\]()/ -]{0,120})?");

  /** Finds a line near the start of a text whose values are all names, one of them a message's. */
  static @Nullable CsvHeader find(String start) {
    List<String> lines = start.lines().limit(MOST_TITLES + 2).toList();
    for (int i = 0; i < Math.min(lines.size(), MOST_TITLES + 1); i++) {
      CsvHeader header = of(lines.get(i), lines.subList(0, i));
      // Further down, it could be a line of a message, so a row must follow.
      if (header != null
          && (i == 0
              || (i + 1 < lines.size()
                  && split(lines.get(i + 1), header.delimiter).size() == header.columns.size()))) {
        return header;
      }
    }
    return null;
  }

  private static @Nullable CsvHeader of(String line, List<String> titles) {
    if (line.matches("\\W*\\d.*|.*\\d:\\d\\d.*")) {
      return null;
    }
    for (char delimiter : ",;\t".toCharArray()) {
      List<String> columns =
          line.indexOf(delimiter) < 0
              ? List.of()
              : split(line, delimiter).stream().map(String::strip).toList();
      if (columns.size() > 1 && columns.stream().allMatch(COLUMN.asMatchPredicate())) {
        Map<String, String> row = new LinkedHashMap<>();
        columns.forEach(column -> row.put(column, ""));
        String message = new RecordKeys(List.of(row)).pathIn(row, Field.MESSAGE);
        if (message != null) {
          return new CsvHeader(delimiter, columns, message, titles);
        }
      }
    }
    return null;
  }

  /** Returns the values of a line of {@link CsvLines} by their columns; none for a header. */
  public Map<String, String> valuesOf(String line) {
    List<String> values = titles.contains(line) ? List.of() : split(line, delimiter);
    Map<String, String> row = new LinkedHashMap<>();
    int message = columns.indexOf(messageColumn);
    boolean isHeader =
        values.size() == columns.size()
            && values.get(message).strip().equals(messageColumn)
            && values.get(0).strip().equals(columns.get(0));
    for (int i = 0; !isHeader && i < Math.min(values.size(), columns.size()); i++) {
      // Kibana writes a dash for a missing value.
      if (!values.get(i).isEmpty() && !values.get(i).equals("-")) {
        row.put(
            columns.get(i),
            (i == message ? values.get(i) : values.get(i).strip())
                .replace("\r" + CsvLines.LINE_BREAK, "\n")
                .replace(CsvLines.LINE_BREAK, '\n'));
      }
    }
    return row;
  }

  private static List<String> split(String line, char delimiter) {
    CSVFormat format =
        CSVFormat.RFC4180
            .builder()
            .setDelimiter(delimiter)
            .setLenientEof(true)
            .setTrailingData(true)
            .get();
    try (CSVParser parser = CSVParser.parse(line, format)) {
      Iterator<CSVRecord> rows = parser.iterator();
      return rows.hasNext() ? rows.next().toList() : List.of();
    } catch (IOException | UncheckedIOException damaged) {
      return List.of();
    }
  }
}
