package dev.logcensus.internal.report;

import dev.logcensus.internal.statement.Statement;
import dev.logcensus.internal.summary.Figures;
import dev.logcensus.internal.summary.Measure;
import dev.logcensus.internal.summary.Row;
import dev.logcensus.internal.text.Printable;
import dev.logcensus.internal.text.TextTable;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** A report for people. */
public final class ReportText {
  private ReportText() {}

  /** A heading and a table, for a fixed-width font. */
  public static String table(Report report) {
    Measure by = report.by().measure();
    TextTable table =
        new TextTable(
            6,
            "#",
            "share",
            "weight",
            "events",
            "bytes",
            "error",
            "id",
            "level",
            "type",
            "logger",
            "statement");
    int rank = 0;
    for (Row row : report.rows()) {
      Statement statement = row.statement();
      add(
          table,
          report,
          Integer.toString(++rank),
          row.counted(),
          number(row.error().get(by)),
          shortId(statement),
          statement.level().name(),
          row.type(),
          statement.logger(),
          describe(statement) + remarks(report, statement));
    }
    add(table, report, "", report.other(), "", "", "", "", "", "(other)");
    add(table, report, "", report.summary().shed(), "", "", "", "", "", "(shed)");
    return heading(report) + "\n" + String.join("\n", table.lines()) + "\n";
  }

  /** For JConsole, which shows five lines of some 60 characters: the essentials come first. */
  public static List<String> lines(Report report) {
    Measure by = report.by().measure();
    List<String> lines = new ArrayList<>(List.of(heading(report)));
    String events = "%" + number(report.total().events()).length() + "s events";
    for (Row row : report.rows()) {
      long error = row.error().get(by);
      lines.add(
          Printable.of(
              ("%2s. %6s  " + events + "  %-5s  %s  |  %s  |  id %s, %s, weight %s%s, %s bytes")
                  .formatted(
                      lines.size(),
                      share(report, row.counted()),
                      number(row.counted().events()),
                      row.statement().level(),
                      describe(row.statement()),
                      row.statement().logger(),
                      shortId(row.statement()),
                      row.type(),
                      number(row.counted().weight()),
                      error == 0 ? "" : " (up to " + number(error) + " more)",
                      number(row.counted().bytes()))));
    }
    lines.add(
        "Other: %s events. Shed: %s events."
            .formatted(number(report.other().events()), number(report.summary().shed().events())));
    return lines;
  }

  public static String heading(Report report) {
    Figures total = report.total();
    return "Window %s, by %s: %s events, %s bytes, weight %s, %s statements"
        .formatted(
            report.window(),
            report.by().label(),
            number(total.events()),
            number(total.bytes()),
            number(total.weight()),
            number(report.summary().distinctStatements()));
  }

  /** The template, and the exception if there is one. Not yet {@link Printable}. */
  public static String describe(Statement statement) {
    return statement.exception() == null
        ? statement.template()
        : statement.template() + "  [" + statement.exception() + "]";
  }

  public static String number(long value) {
    return String.format(Locale.ROOT, "%,d", value);
  }

  /** Of the report's total, in its measure. */
  public static String share(Report report, Figures figures) {
    Measure by = report.by().measure();
    return String.format(
        Locale.ROOT, "%.1f%%", 100.0 * figures.get(by) / Math.max(1, report.total().get(by)));
  }

  /** Enough to ask for the statement's page by. */
  private static String shortId(Statement statement) {
    return statement.hexId().substring(0, 8);
  }

  /** The distinct counts, and in a ranking by surge its factor and onset. */
  private static String remarks(Report report, Statement statement) {
    List<String> remarks = new ArrayList<>();
    if (report.by() == Order.SURGE) {
      report.summary().surges().of(statement.id()).map(EstimateText::surge).ifPresent(remarks::add);
    }
    report
        .summary()
        .contexts()
        .distinct(statement)
        .forEach((name, count) -> remarks.add(name + " " + EstimateText.distinct(count)));
    return remarks.isEmpty() ? "" : "  (" + String.join("; ", remarks) + ")";
  }

  private static void add(
      TextTable table, Report report, String rank, Figures figures, String... rest) {
    List<String> cells = new ArrayList<>(List.of(rank, share(report, figures)));
    cells.add(number(figures.weight()));
    cells.add(number(figures.events()));
    cells.add(number(figures.bytes()));
    cells.addAll(List.of(rest));
    table.add(cells.toArray(String[]::new));
  }
}
