package dev.logcensus.report;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Columns of plain text. Every cell is made {@link Printable}. */
public final class TextTable {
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
    int[] widths = new int[rows.get(0).size()];
    for (List<String> row : rows) {
      for (int column = 0; column < row.size(); column++) {
        widths[column] = Math.max(widths[column], row.get(column).length());
      }
    }
    return rows.stream().map(row -> line(row, widths)).toList();
  }

  private String line(List<String> row, int[] widths) {
    StringBuilder line = new StringBuilder();
    for (int column = 0; column < row.size(); column++) {
      String cell = row.get(column);
      String padding = " ".repeat(widths[column] - cell.length());
      line.append(column < rightAligned ? padding + cell : cell + padding).append("  ");
    }
    return line.toString().stripTrailing();
  }
}
