package dev.logcensus.cli.view;

import static dev.logcensus.cli.view.SizedColumn.Need.ESSENTIAL;
import static dev.logcensus.cli.view.SizedColumn.Need.EXTRA;
import static dev.logcensus.cli.view.SizedColumn.Need.USEFUL;
import static dev.logcensus.internal.report.ReportText.number;

import dev.logcensus.cli.view.SizedColumn.Need;
import dev.logcensus.internal.report.Order;
import dev.logcensus.internal.report.RankingColumn;
import dev.logcensus.internal.report.RankingLine;
import dev.logcensus.internal.report.ReportText;
import dev.logcensus.internal.rules.Rules;
import dev.logcensus.internal.summary.DistinctCount;
import dev.logcensus.internal.summary.Measure;
import dev.logcensus.internal.summary.Row;
import dev.logcensus.internal.summary.Suppressed;
import dev.logcensus.internal.summary.Surges.Surge;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/**
 * Chooses the columns of a ranking's table, numbers first. The statement's text is not among them.
 */
public final class Columns {
  static final String ID = "ID";
  static final String LEVEL = "LEVEL";
  static final String LOGGER = "LOGGER";
  static final String SURGE = "SURGE";
  static final String TREND = "TREND";
  static final String TYPE = "TYPE";
  private static final String COST = "COST";

  private final RankingView ranking;
  private final List<RankingLine> lines;
  private final List<SizedColumn> columns = new ArrayList<>();

  private Columns(RankingView ranking) {
    this.ranking = ranking;
    this.lines = RankingLine.forPeople(ranking.lines());
  }

  /** The {@code extra} columns are text, and go between the figures and the names. */
  static List<SizedColumn> of(RankingView ranking, List<RankingColumn> extra) {
    Columns all = new Columns(ranking);
    all.addFigures();
    extra.forEach(column -> all.add(ESSENTIAL, column));
    all.addNames();
    return all.columns;
  }

  /**
   * Returns a plain table of groups, such as packages or instances, whose names are under {@code
   * key}.
   */
  public static List<String> groupTable(String key, List<RankingLine> groups, RankingView ranking) {
    List<RankingColumn> columns = new ArrayList<>(List.of(share(ranking)));
    Measure.ALL.forEach(measure -> columns.add(figure(measure)));
    columns.addAll(errorAndCost(ranking, groups));
    columns.addAll(
        RankingColumn.ofLimits(
            groups.stream()
                .map(group -> group.volume().suppressed())
                .reduce(Suppressed.NONE, Suppressed::plus)));
    columns.add(new RankingColumn(key, false, RankingLine::name));
    return RankingColumn.table(columns, groups).lines();
  }

  /**
   * Returns the time of day here, with its date unless that is the date of {@code presentMillis}.
   */
  static String clock(long millis, long presentMillis) {
    ZonedDateTime time = Instant.ofEpochMilli(millis).atZone(ZoneId.systemDefault());
    LocalDate today = LocalDate.ofInstant(Instant.ofEpochMilli(presentMillis), time.getZone());
    String pattern = time.toLocalDate().equals(today) ? "HH:mm:ss" : "uuuu-MM-dd HH:mm:ss";
    return DateTimeFormatter.ofPattern(pattern, Locale.ROOT).format(time);
  }

  /** Of the column for a name under {@code distinct} in the rules. */
  static String headingOf(String distinctName) {
    return distinctName.toUpperCase(Locale.ROOT);
  }

  private void addFigures() {
    Measure by = ranking.report().by().measure();
    add(ESSENTIAL, RankingColumn.RANK);
    if (ranking.report().by() == Order.SURGE) {
      add(
          ESSENTIAL,
          RankingColumn.ofRow(
              SURGE, true, row -> ranking.surge(row).map(Columns::factor).orElse("-")));
      if (ranking.report().summary().surges().surging() > 0) {
        add(USEFUL, RankingColumn.ofRow("SINCE", true, this::onset));
      }
    }
    add(ESSENTIAL, share(ranking));
    if (ranking.hasRates()) {
      add(
          ESSENTIAL,
          new RankingColumn("EVENTS/S", true, line -> rate(ranking.eventsPerSecond(line))));
    }
    add(ranking.hasRates() ? USEFUL : ESSENTIAL, figure(Measure.EVENTS));
    add(ESSENTIAL, figure(Measure.BYTES));
    if (ranking.lines().stream()
        .anyMatch(line -> !line.isRemainder() && line.volume().traceBytes() > 0)) {
      add(by == Measure.BYTES ? USEFUL : EXTRA, RankingColumn.TRACES);
    }
    if (by == Measure.WEIGHT) {
      add(EXTRA, figure(Measure.WEIGHT));
    }
    errorAndCost(ranking, lines)
        .forEach(column -> add(column.heading().startsWith(COST) ? ESSENTIAL : USEFUL, column));
    RankingColumn.ofLimits(ranking.total().suppressed())
        .forEach(column -> add(column.equals(RankingColumn.SAVED) ? EXTRA : USEFUL, column));
    for (String name : ranking.distinctNames()) {
      add(
          USEFUL,
          RankingColumn.ofRow(
              headingOf(name),
              true,
              row -> ranking.distinct(row, name).map(Columns::distinct).orElse("?")));
    }
  }

  private void addNames() {
    RollUp rollUp = ranking.rollUp();
    if (rollUp != null) {
      add(ESSENTIAL, new RankingColumn(rollUp.name(), false, RankingLine::name));
      return;
    }
    add(ESSENTIAL, RankingColumn.ofRow(ID, false, row -> row.statement().hexId()));
    add(ESSENTIAL, RankingColumn.LEVEL);
    if (ranking.report().rows().stream().anyMatch(Columns::hasOwnType)) {
      add(EXTRA, RankingColumn.TYPE);
    }
    add(ESSENTIAL, RankingColumn.LOGGER.namingRemainders());
  }

  /** The default types only repeat the level. */
  private static boolean hasOwnType(Row row) {
    return !row.type().equals(Rules.DEFAULT.classify("", row.statement().level()).name());
  }

  private static RankingColumn figure(Measure measure) {
    return measure == Measure.BYTES
        ? new RankingColumn("BYTES", true, line -> ReportText.size((double) line.counted().bytes()))
        : RankingColumn.of(measure);
  }

  private void add(Need need, RankingColumn column) {
    columns.add(SizedColumn.of(column, need, lines));
  }

  private String onset(Row row) {
    long present = ranking.report().snapshot().toMillis();
    return ranking
        .surge(row)
        .filter(Surge::isSurging)
        .map(surge -> clock(surge.onsetMillis(), present))
        .orElse("-");
  }

  private static RankingColumn share(RankingView ranking) {
    return RankingColumn.share(ranking.shareLabel(), ranking::share);
  }

  /** Returns the cost and error columns, each only if it has something to show. */
  private static List<RankingColumn> errorAndCost(RankingView ranking, List<RankingLine> lines) {
    List<RankingColumn> columns = new ArrayList<>();
    if (ranking.prices() != null) {
      columns.add(
          new RankingColumn(
              ranking.hasRates() ? COST + "/MONTH" : COST,
              true,
              line -> Prices.money(ranking.cost(line.volume()))));
    }
    if (lines.stream().anyMatch(line -> ranking.error(line).doubleValue() > 0)) {
      columns.add(new RankingColumn(ReportText.UNDERCOUNT, true, line -> error(line, ranking)));
    }
    return columns;
  }

  private static String error(RankingLine line, RankingView ranking) {
    if (line.isRemainder()) {
      return "";
    }
    Number error = ranking.error(line);
    return ranking.isByCost() ? Prices.money(error.doubleValue()) : number(error.longValue());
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
