package dev.logcensus.cli.view;

import dev.logcensus.cli.view.SizedColumn.Need;
import dev.logcensus.internal.text.TextTable;
import dev.logcensus.internal.text.TextWidth;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;

/**
 * Fits the columns of a ranking to the screen's width. The statement matters most: where it would
 * get too little room beside the other columns, it gets a line of its own under them.
 */
record ColumnLayout(List<SizedColumn> columns, boolean stacked) {
  private static final int STATEMENT_ROOM = 60;
  private static final int LOGGER_ROOM = 24;
  private static final int LEAST_LOGGER_ROOM = 14;
  private static final int TYPE_ROOM = 10;
  private static final int SHORT_ID = 8;

  /** {@code statement} is the width of the longest one, or 0 for a table without any. */
  static ColumnLayout fit(List<SizedColumn> all, int statement, int width) {
    if (statement > 0) {
      List<SizedColumn> beside = squeeze(all, width - statement - TextTable.GAP, Need.EXTRA);
      if (width(beside) + TextTable.GAP + Math.min(statement, STATEMENT_ROOM) <= width) {
        return new ColumnLayout(beside, false);
      }
    }
    List<SizedColumn> columns = squeeze(all, width, Need.USEFUL);
    if (statement > 0 && useful(columns) < useful(all)) {
      // The logger can go under the statement, which a figure cannot.
      List<SizedColumn> figures = new ArrayList<>(all);
      figures.remove(indexOf(all, Columns.LOGGER));
      columns = squeeze(figures, width, Need.USEFUL);
    }
    return new ColumnLayout(columns, statement > 0);
  }

  boolean has(String heading) {
    return indexOf(columns, heading) >= 0;
  }

  int width() {
    return width(columns);
  }

  /** Gives up one thing after another, each only while the columns are still too wide. */
  private static List<SizedColumn> squeeze(List<SizedColumn> all, int room, Need dispensable) {
    List<SizedColumn> columns = new ArrayList<>(all);
    shorten(columns, room, Columns.ID, SHORT_ID, (id, any) -> id.substring(0, id.length() / 2));
    shorten(columns, room, Columns.LOGGER, LOGGER_ROOM, Abbreviations::logger);
    shorten(columns, room, Columns.TYPE, TYPE_ROOM, TextWidth::cut);
    drop(columns, room, Need.EXTRA);
    if (dispensable == Need.USEFUL) {
      shorten(columns, room, Columns.LOGGER, LEAST_LOGGER_ROOM, Abbreviations::logger);
      drop(columns, room, Need.USEFUL);
    }
    // The loggers take back what the dropped columns have left over.
    int logger = indexOf(columns, Columns.LOGGER);
    if (logger >= 0 && width(columns) < room) {
      int spare = room - width(columns);
      SizedColumn whole = all.get(indexOf(all, Columns.LOGGER));
      columns.set(
          logger, whole.shortened(columns.get(logger).width() + spare, Abbreviations::logger));
    }
    return columns;
  }

  private static void shorten(
      List<SizedColumn> columns,
      int room,
      String heading,
      int least,
      BiFunction<String, Integer, String> how) {
    int at = indexOf(columns, heading);
    if (at >= 0 && width(columns) > room) {
      SizedColumn column = columns.get(at);
      int wanted = column.width() - (width(columns) - room);
      columns.set(at, column.shortened(Math.max(least, wanted), how));
    }
  }

  /** Drops columns from the right, so that the number of events is the last to go. */
  private static void drop(List<SizedColumn> columns, int room, Need need) {
    for (int at = columns.size() - 1; at >= 0 && width(columns) > room; at--) {
      if (columns.get(at).need() == need) {
        columns.remove(at);
      }
    }
  }

  private static long useful(List<SizedColumn> columns) {
    return columns.stream().filter(column -> column.need() == Need.USEFUL).count();
  }

  private static int indexOf(List<SizedColumn> columns, String heading) {
    return columns.stream().map(SizedColumn::heading).toList().lastIndexOf(heading);
  }

  private static int width(List<SizedColumn> columns) {
    return columns.stream().mapToInt(column -> column.width() + TextTable.GAP).sum()
        - TextTable.GAP;
  }
}
