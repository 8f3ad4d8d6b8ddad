package dev.logcensus.internal.text;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** Columns of plain text, aligned by {@link TextWidth}. Every cell is made {@link Printable}. */
public final class TextTable {
  /** The number of spaces between two columns. */
  public static final int GAP = 2;

  /**
   * Decorates a cell without changing its width, for example with colour. Row 0 holds the headings.
   */
  public interface Painter {
    String paint(int row, int column, String cell);
  }

  private final int rightAligned;
  private final List<List<String>> rows = new ArrayList<>();

  /** The first {@code rightAligned} columns hold numbers. */
  public TextTable(int rightAligned, String... headings) {
    this.rightAligned = rightAligned;
    add(headings);
  }

  public void add(String... cells) {
    rows.add(Arrays.stream(cells).map(Printable::of).toList());
  }

  public List<String> lines() {
    return lines((row, column, cell) -> cell);
  }

  public List<String> lines(Painter painter) {
    int[] widths = new int[rows.get(0).size()];
    for (List<String> row : rows) {
      for (int column = 0; column < row.size(); column++) {
        widths[column] = Math.max(widths[column], TextWidth.of(row.get(column)));
      }
    }
    return IntStream.range(0, rows.size()).mapToObj(row -> line(row, widths, painter)).toList();
  }

  private String line(int row, int[] widths, Painter painter) {
    StringBuilder line = new StringBuilder();
    for (int column = 0; column < rows.get(row).size(); column++) {
      String plain = rows.get(row).get(column);
      String cell = plain.isEmpty() ? plain : painter.paint(row, column, plain);
      String padding = " ".repeat(widths[column] - TextWidth.of(plain));
      line.append(column < rightAligned ? padding + cell : cell + padding).append(" ".repeat(GAP));
    }
    return line.toString().stripTrailing();
  }
}
