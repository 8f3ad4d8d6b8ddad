package dev.logcensus.internal.report;

import dev.logcensus.internal.statement.Statement;
import dev.logcensus.internal.summary.Figures;
import dev.logcensus.internal.summary.Measure;
import dev.logcensus.internal.summary.Row;
import dev.logcensus.internal.summary.Summary;
import dev.logcensus.internal.text.Printable;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * Writes a {@link Report} as text for people, and formats the numbers that all text output shares.
 */
public final class ReportText {
  /** The heading over the most by which a true figure is higher than the one shown. */
  public static final String UNDERCOUNT = "MAX UNDERCOUNT";

  private static final List<String> SIZE_UNITS = List.of("B", "kB", "MB", "GB", "TB", "PB");

  private ReportText() {}

  /** Returns a heading and a table, for a fixed-width font. */
  public static String table(Report report) {
    Summary summary = report.summary();
    Measure by = report.by().measure();
    List<RankingColumn> columns = new ArrayList<>();
    columns.add(RankingColumn.RANK);
    columns.add(RankingColumn.share(by.label(), volume -> share(report, volume.counted())));
    Stream.of(Measure.WEIGHT, Measure.EVENTS, Measure.BYTES)
        .map(RankingColumn::of)
        .forEach(columns::add);
    if (summary.outputs().total().traceBytes() > 0) {
      columns.add(RankingColumn.TRACES);
    }
    if (report.rows().stream().anyMatch(row -> row.error().get(by) > 0)) {
      columns.add(RankingColumn.ofRow(UNDERCOUNT, true, row -> number(row.error().get(by))));
    }
    columns.addAll(RankingColumn.ofLimits(summary.suppressions().total()));
    columns.add(RankingColumn.ofRow("ID", false, row -> shortId(row.statement())));
    columns.addAll(List.of(RankingColumn.LEVEL, RankingColumn.TYPE, RankingColumn.LOGGER));
    Function<Row, String> text = row -> located(row, summary) + remarks(report, row.statement());
    columns.add(RankingColumn.ofRow("STATEMENT", false, text).namingRemainders());

    List<String> lines =
        new ArrayList<>(
            RankingColumn.table(columns, RankingLine.forPeople(RankingLine.of(report))).lines());
    lines.set(0, lines.get(0).toLowerCase(Locale.ROOT));
    lines.add(0, heading(report));
    DetailsText.unidentified(summary).ifPresent(lines::add);
    lines.addAll(OutputText.heading(summary));
    return String.join("\n", lines) + "\n";
  }

  /**
   * Returns lines for JConsole, which shows five lines of some 60 characters, so the essentials
   * come first.
   */
  public static List<String> lines(Report report) {
    Measure by = report.by().measure();
    List<String> lines = new ArrayList<>(List.of(heading(report)));
    String events = "%" + plural(report.total().events(), "event").length() + "s";
    for (Row row : report.rows()) {
      long error = row.error().get(by);
      lines.add(
          Printable.of(
              ("%2s. %6s of %s  "
                      + events
                      + "  %-5s  %s  |  %s  |  id %s, %s, weight %s%s, %s bytes%s")
                  .formatted(
                      lines.size(),
                      percent(share(report, row.counted())),
                      by.label(),
                      plural(row.counted().events(), "event"),
                      row.statement().level(),
                      located(row, report.summary()),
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
    if (report.other().events() > 0) {
      lines.add(
          "Statements that are not listed: " + plural(report.other().events(), "event") + ".");
    }
    DetailsText.unidentified(report.summary()).ifPresent(lines::add);
    return lines;
  }

  private static String heading(Report report) {
    String heading =
        "Window %s, by %s: %s".formatted(report.window(), report.by().label(), totals(report));
    return DetailsText.suppressed(report.summary().suppressions().total())
        .map(text -> heading + "; " + text)
        .orElse(heading);
  }

  public static String totals(Report report) {
    return "%s, %s, weight %s, %s"
        .formatted(
            plural(report.total().events(), "event"),
            plural(report.total().bytes(), "byte"),
            number(report.total().weight()),
            plural(report.summary().distinctStatements(), "statement"));
  }

  private static String located(Row row, Summary summary) {
    return describe(row.statement()) + DetailsText.source(row.statement(), summary);
  }

  /** Returns the template, and the exception if there is one. Not yet {@link Printable}. */
  public static String describe(Statement statement) {
    return statement.exception() == null
        ? statement.template()
        : statement.template() + "  [" + statement.exception() + "]";
  }

  public static String number(long value) {
    return String.format(Locale.ROOT, "%,d", value);
  }

  /** Formats an estimate, of which three digits are shown. */
  static String estimate(long value) {
    return number(Math.round(new BigDecimal(value, new MathContext(3)).doubleValue()));
  }

  /** Formats a count with its noun, such as "1 event" or "2,000 events". */
  public static String plural(long count, String noun) {
    return number(count) + " " + noun + (count == 1 ? "" : "s");
  }

  /** Formats a size in powers of 1,000, such as "950 B" or "1.2 MB". */
  public static String size(double bytes) {
    int unit = 0;
    double scaled = bytes;
    while (scaled >= 999.95 && unit < SIZE_UNITS.size() - 1) {
      scaled /= 1000;
      unit++;
    }
    return String.format(
        Locale.ROOT, unit == 0 ? "%.0f %s" : "%.1f %s", scaled, SIZE_UNITS.get(unit));
  }

  /** Returns the share of the report's total, in its measure. */
  private static double share(Report report, Figures figures) {
    Measure by = report.by().measure();
    return (double) figures.get(by) / Math.max(1, report.total().get(by));
  }

  public static String percent(double share) {
    return String.format(Locale.ROOT, "%.1f%%", 100 * share);
  }

  /** Returns the first eight digits of the id, which are enough to ask for the statement's page. */
  public static String shortId(Statement statement) {
    return statement.hexId().substring(0, 8);
  }

  /** Returns a limit, the distinct counts, and in a ranking by surge its factor and onset. */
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
