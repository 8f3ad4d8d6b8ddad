package dev.logcensus.cli.view;

import static dev.logcensus.cli.view.Column.Need.ESSENTIAL;
import static dev.logcensus.cli.view.Column.Need.EXTRA;
import static dev.logcensus.cli.view.Column.Need.USEFUL;
import static dev.logcensus.internal.report.ReportText.number;

import dev.logcensus.cli.view.Column.Need;
import dev.logcensus.cli.view.RankingView.Line;
import dev.logcensus.internal.report.Order;
import dev.logcensus.internal.report.ReportText;
import dev.logcensus.internal.report.RollUp;
import dev.logcensus.internal.summary.DistinctCount;
import dev.logcensus.internal.summary.Measure;
import dev.logcensus.internal.summary.Row;
import dev.logcensus.internal.summary.Surges.Surge;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** All the columns that a ranking has, numbers first, without the statement's text. */
final class Columns {
  static final String ID = "ID";
  static final String LEVEL = "LEVEL";
  static final String LOGGER = "LOGGER";
  static final String TREND = "TREND";
  static final String TYPE = "TYPE";

  private final RankingView ranking;
  private final List<Line> lines;
  private final List<Column> columns = new ArrayList<>();

  private Columns(RankingView ranking) {
    this.ranking = ranking;
    this.lines = ranking.lines();
  }

  static List<Column> of(RankingView ranking, @Nullable Sparklines trends) {
    Columns all = new Columns(ranking);
    all.addFigures();
    if (trends != null) {
      all.text(TREND, ESSENTIAL, line -> line.isRemainder() ? "" : trends.graph(line.name()));
    }
    all.addNames();
    return all.columns;
  }

  /** The time of day here, with its date unless that is the date of {@code presentMillis}. */
  static String clock(long millis, long presentMillis) {
    ZonedDateTime time = Instant.ofEpochMilli(millis).atZone(ZoneId.systemDefault());
    LocalDate today = LocalDate.ofInstant(Instant.ofEpochMilli(presentMillis), time.getZone());
    String pattern = time.toLocalDate().equals(today) ? "HH:mm:ss" : "uuuu-MM-dd HH:mm:ss";
    return DateTimeFormatter.ofPattern(pattern, Locale.ROOT).format(time);
  }

  private void addFigures() {
    Measure by = ranking.report().by().measure();
    figure("#", ESSENTIAL, line -> line.isRemainder() ? "" : Integer.toString(line.rank()));
    if (ranking.report().by() == Order.SURGE) {
      figure("SURGE", ESSENTIAL, ofRow(row -> ranking.surge(row).map(Columns::factor).orElse("-")));
      figure(
          "SINCE",
          USEFUL,
          ofRow(
              row ->
                  ranking
                      .surge(row)
                      .filter(Surge::isSurging)
                      .map(
                          surge ->
                              clock(surge.onsetMillis(), ranking.report().snapshot().toMillis()))
                      .orElse("-")));
    }
    figure("SHARE", ESSENTIAL, line -> ReportText.share(ranking.report(), line.counted()));
    figure("EVENTS/S", ESSENTIAL, line -> rate(ranking.eventsPerSecond(line)));
    Measure.ALL.stream().filter(measure -> measure != by).forEach(other -> measure(other, EXTRA));
    measure(by, USEFUL);
    figure("+ERR", ESSENTIAL, line -> line.isRemainder() ? "" : number(line.error().get(by)));
    if (ranking.prices() != null) {
      figure("COST/MONTH", ESSENTIAL, line -> Prices.money(ranking.monthlyCost(line.counted())));
    }
    for (String name : ranking.distinctNames()) {
      figure(
          name.toUpperCase(Locale.ROOT),
          USEFUL,
          ofRow(row -> ranking.distinct(row, name).map(Columns::distinct).orElse("?")));
    }
  }

  private void addNames() {
    RollUp rollUp = ranking.rollUp();
    if (rollUp != null) {
      text(rollUp.key().name(), ESSENTIAL, Line::name);
      return;
    }
    text(ID, USEFUL, ofRow(row -> row.statement().hexId()));
    text(LEVEL, ESSENTIAL, ofRow(row -> row.statement().level().name()));
    text(TYPE, ESSENTIAL, ofRow(Row::type));
    Function<Line, String> logger = ofRow(row -> row.statement().logger());
    text(LOGGER, ESSENTIAL, line -> line.isRemainder() ? line.name() : logger.apply(line));
  }

  private void measure(Measure measure, Need need) {
    figure(measure.name(), need, line -> number(line.counted().get(measure)));
  }

  private void figure(String heading, Need need, Function<Line, String> cell) {
    columns.add(new Column(heading, true, need, lines.stream().map(cell).toList()));
  }

  private void text(String heading, Need need, Function<Line, String> cell) {
    columns.add(new Column(heading, false, need, lines.stream().map(cell).toList()));
  }

  private static Function<Line, String> ofRow(Function<Row, String> cell) {
    return line -> line.row() == null ? "" : cell.apply(line.row());
  }

  private static String rate(double perSecond) {
    if (perSecond > 0 && perSecond < 0.01) {
      return "<0.01";
    }
    int decimals = perSecond == 0 || perSecond >= 100 ? 0 : perSecond >= 1 ? 1 : 2;
    return String.format(Locale.ROOT, "%,." + decimals + "f", perSecond);
  }

  private static String factor(Surge surge) {
    return String.format(Locale.ROOT, surge.factor() < 100 ? "%.1fx" : "%,.0fx", surge.factor());
  }

  private static String distinct(DistinctCount count) {
    return (count.standardError() > 0 ? "~" : "")
        + number(count.count())
        + (count.atLeast() ? "+" : "");
  }
}
