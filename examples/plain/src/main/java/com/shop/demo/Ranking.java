package com.shop.demo;

import com.google.gson.JsonObject;
import dev.logcensus.testkit.CensusProbe;
import java.util.List;
import java.util.Locale;

/** Prints the top of {@code reportJson}, and where each row stood the time before. */
final class Ranking {
  private static final String COLUMNS = "%4s %4s %6s %8s %7s  %-5s  %-8s  %-15s  %s%n";
  private static final int ROWS = 8;

  private final CensusProbe census;
  private List<String> idsBefore = List.of();

  Ranking(CensusProbe census) {
    this.census = census;
  }

  void print() {
    JsonObject report = census.report("all", "weight", 100);
    List<JsonObject> rows = CensusProbe.rows(report);
    String was = idsBefore.isEmpty() ? "" : "was";
    System.out.printf(
        COLUMNS, "#", was, "share", "weight", "events", "level", "type", "class", "statement");
    for (int rank = 1; rank <= Math.min(ROWS, rows.size()); rank++) {
      JsonObject row = rows.get(rank - 1);
      int before = idsBefore.indexOf(text(row, "id")) + 1;
      double share = row.get("weight").getAsDouble() / report.get("weight").getAsDouble();
      System.out.printf(
          COLUMNS,
          rank,
          before == 0 || before == rank ? "" : before,
          String.format(Locale.ROOT, "%.1f%%", 100 * share),
          text(row, "weight"),
          text(row, "events"),
          text(row, "level"),
          text(row, "type"),
          simpleName(text(row, "logger")),
          text(row, "template")
              + (row.get("exception").isJsonNull()
                  ? ""
                  : "  [" + simpleName(text(row, "exception")) + "]"));
    }
    idsBefore = rows.stream().map(row -> text(row, "id")).toList();
  }

  private static String text(JsonObject row, String field) {
    return row.get(field).getAsString();
  }

  private static String simpleName(String name) {
    return name.substring(name.lastIndexOf('.') + 1);
  }
}
