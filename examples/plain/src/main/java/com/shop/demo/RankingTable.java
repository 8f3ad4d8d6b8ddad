package com.shop.demo;

import dev.logcensus.LogCensus;
import dev.logcensus.LogStatement;
import dev.logcensus.RankBy;
import dev.logcensus.RankedStatement;
import dev.logcensus.Ranking;
import dev.logcensus.TimeWindow;
import java.util.List;
import java.util.Locale;

/** Prints the top of the ranking, and where each row stood the time before. */
final class RankingTable {
  private static final String COLUMNS = "%4s %4s %6s %8s %7s  %-5s  %-8s  %-15s  %s%n";
  private static final int ROWS = 8;

  private List<LogStatement> previousOrder = List.of();

  void print() {
    Ranking ranking = LogCensus.top(TimeWindow.ALL, RankBy.WEIGHT, 100);
    List<RankedStatement> rows = ranking.rows();
    String was = previousOrder.isEmpty() ? "" : "was";
    System.out.printf(
        COLUMNS, "#", was, "share", "weight", "events", "level", "type", "class", "statement");
    for (int rank = 1; rank <= Math.min(ROWS, rows.size()); rank++) {
      RankedStatement row = rows.get(rank - 1);
      LogStatement statement = row.statement();
      int before = previousOrder.indexOf(statement) + 1;
      System.out.printf(
          COLUMNS,
          rank,
          before == 0 || before == rank ? "" : before,
          String.format(Locale.ROOT, "%.1f%%", 100.0 * row.weight() / ranking.weight()),
          row.weight(),
          row.events(),
          statement.level(),
          statement.type(),
          simpleName(statement.logger()),
          statement.template()
              + statement.exception().map(name -> "  [" + simpleName(name) + "]").orElse(""));
    }
    previousOrder = rows.stream().map(RankedStatement::statement).toList();
  }

  private static String simpleName(String name) {
    return name.substring(name.lastIndexOf('.') + 1);
  }
}
