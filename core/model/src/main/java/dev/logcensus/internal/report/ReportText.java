package dev.logcensus.internal.report;

import dev.logcensus.internal.statement.Statement;
import dev.logcensus.internal.summary.Figures;
import dev.logcensus.internal.summary.Measure;
import dev.logcensus.internal.summary.Row;
import dev.logcensus.internal.summary.Summary;
import dev.logcensus.internal.text.Printable;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** A report for people. */
public final class ReportText {
  private ReportText() {}

  /** A heading and a table, for a fixed-width font. */
  public static String table(Report report) {
    Summary summary = report.summary();
    Measure by = report.by().measure();
    List<RankingColumn> columns = new ArrayList<>();
    columns.add(RankingColumn.RANK);
    columns.add(new RankingColumn("SHARE", true, line -> share(report, line.counted())));
    Stream.of(Measure.WEIGHT, Measure.EVENTS, Measure.BYTES)
        .map(RankingColumn::of)
        .forEach(columns::add);
    columns.add(RankingColumn.ofRow("ERROR", true, row -> number(row.error().get(by))));
    if (summary.suppressions().total().events() > 0) {
      columns.addAll(List.of(RankingColumn.SUPPRESSED, RankingColumn.SAVED));
    }
    columns.add(RankingColumn.ofRow("ID", false, row -> shortId(row.statement())));
    columns.addAll(List.of(RankingColumn.LEVEL, RankingColumn.TYPE, RankingColumn.LOGGER));
    columns.add(
        RankingColumn.ofRow(
                "STATEMENT",
                false,
                row ->
                    describe(row.statement())
                        + DetailsText.source(row.statement(), summary)
                        + remarks(report, row.statement()))
            .namingRemainders());

    List<String> lines =
        new ArrayList<>(RankingColumn.table(columns, RankingLine.of(report)).lines());
    lines.set(0, lines.get(0).toLowerCase(Locale.ROOT));
    lines.add(0, heading(report));
    summary.bytesMeaning().caution().ifPresent(lines::add);
    return String.join("\n", lines) + "\n";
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
              ("%2s. %6s  " + events + "  %-5s  %s  |  %s  |  id %s, %s, weight %s%s, %s bytes%s")
                  .formatted(
                      lines.size(),
                      share(report, row.counted()),
                      number(row.counted().events()),
                      row.statement().level(),
                      describe(row.statement())
                          + DetailsText.source(row.statement(), report.summary()),
                      row.statement().logger(),
                      shortId(row.statement()),
                      row.type(),
                      number(row.counted().weight()),
                      error == 0 ? "" : " (up to " + number(error) + " more)",
                      number(row.counted().bytes()),
                      DetailsText.limit(row.statement(), report.summary())
                          .map(limit -> ", " + limit)
                          .orElse(""))));
    }
    lines.add(
        "Other: %s events. Shed: %s events."
            .formatted(number(report.other().events()), number(report.summary().shed().events())));
    return lines;
  }

  private static String heading(Report report) {
    Figures total = report.total();
    return "Window %s, by %s: %s events, %s bytes, weight %s, %s statements%s"
        .formatted(
            report.window(),
            report.by().label(),
            number(total.events()),
            number(total.bytes()),
            number(total.weight()),
            number(report.summary().distinctStatements()),
            DetailsText.suppressed(report.summary().suppressions().total())
                .map(text -> "; " + text)
                .orElse(""));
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
  private static String share(Report report, Figures figures) {
    Measure by = report.by().measure();
    return percent((double) figures.get(by) / Math.max(1, report.total().get(by)));
  }

  public static String percent(double share) {
    return String.format(Locale.ROOT, "%.1f%%", 100 * share);
  }

  /** Enough to ask for the statement's page by. */
  private static String shortId(Statement statement) {
    return statement.hexId().substring(0, 8);
  }

  /** A limit, the distinct counts, and in a ranking by surge its factor and onset. */
  private static String remarks(Report report, Statement statement) {
    List<String> remarks = new ArrayList<>();
    if (report.summary().suppressions().isLimited(statement)) {
      remarks.add("limited now");
    }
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
}
