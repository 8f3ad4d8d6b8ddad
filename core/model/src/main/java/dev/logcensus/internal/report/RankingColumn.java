package dev.logcensus.internal.report;

import static dev.logcensus.internal.report.ReportText.number;
import static dev.logcensus.internal.report.ReportText.percent;

import dev.logcensus.internal.summary.Measure;
import dev.logcensus.internal.summary.Row;
import dev.logcensus.internal.summary.Suppressed;
import dev.logcensus.internal.text.TextTable;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;

/** A column of a ranking's table. The MBeans and each command choose theirs from those here. */
public record RankingColumn(String heading, boolean numeric, Function<RankingLine, String> cell) {
  public static final RankingColumn RANK =
      new RankingColumn("#", true, line -> line.isRemainder() ? "" : Integer.toString(line.rank()));
  private static final RankingColumn SUPPRESSED =
      new RankingColumn("SUPPRESSED", true, line -> number(line.volume().suppressed().events()));
  private static final RankingColumn OMITTED =
      new RankingColumn(
          "TRACES OMITTED", true, line -> number(line.volume().suppressed().traces()));
  public static final RankingColumn SAVED =
      new RankingColumn(
          "BYTES SAVED",
          true,
          line -> ReportText.estimate(line.volume().suppressed().bytesSaved()));
  public static final RankingColumn TRACES =
      new RankingColumn("IN TRACES", true, RankingColumn::traceShare);
  public static final RankingColumn LEVEL =
      ofRow("LEVEL", false, row -> row.statement().level().name());
  public static final RankingColumn TYPE = ofRow("TYPE", false, Row::type);
  public static final RankingColumn LOGGER =
      ofRow("LOGGER", false, row -> row.statement().logger());

  /** Returns the columns for what limits have held back, given its total. */
  public static List<RankingColumn> ofLimits(Suppressed total) {
    List<RankingColumn> columns = new ArrayList<>();
    if (total.events() > 0) {
      columns.add(SUPPRESSED);
    }
    if (total.traces() > 0) {
      columns.add(OMITTED);
    }
    if (total.events() > 0 || total.bytesSaved() > 0) {
      columns.add(SAVED);
    }
    return columns;
  }

  /** Empty for groups and remainders. */
  public static RankingColumn ofRow(String heading, boolean numeric, Function<Row, String> cell) {
    return new RankingColumn(
        heading, numeric, line -> line.row() == null ? "" : cell.apply(line.row()));
  }

  public static RankingColumn of(Measure measure) {
    return new RankingColumn(measure.name(), true, line -> number(line.counted().get(measure)));
  }

  public static RankingColumn share(String measure, ToDoubleFunction<Volume> share) {
    String heading = "% OF " + measure.toUpperCase(Locale.ROOT);
    return new RankingColumn(heading, true, line -> percent(share.applyAsDouble(line.volume())));
  }

  /** Returns the same column, with the name of each remainder in its cell. */
  public RankingColumn namingRemainders() {
    return new RankingColumn(
        heading, numeric, line -> line.isRemainder() ? line.name() : cell.apply(line));
  }

  /** The numeric columns must come first. */
  public static TextTable table(List<RankingColumn> columns, List<RankingLine> lines) {
    TextTable table =
        new TextTable(
            (int) columns.stream().filter(RankingColumn::numeric).count(),
            columns.stream().map(RankingColumn::heading).toArray(String[]::new));
    for (RankingLine line : lines) {
      table.add(columns.stream().map(column -> column.cell.apply(line)).toArray(String[]::new));
    }
    return table;
  }

  private static String traceShare(RankingLine line) {
    long traces = Math.min(line.volume().traceBytes(), line.counted().bytes());
    return traces == 0 ? "" : percent((double) traces / (double) line.counted().bytes());
  }
}
