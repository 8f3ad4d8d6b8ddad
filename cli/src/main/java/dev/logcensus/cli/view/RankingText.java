package dev.logcensus.cli.view;

import static dev.logcensus.internal.report.ReportText.number;
import static dev.logcensus.internal.report.ReportText.totals;

import dev.logcensus.cli.console.Screen;
import dev.logcensus.cli.console.Style;
import dev.logcensus.internal.report.DetailsText;
import dev.logcensus.internal.report.OutputText;
import dev.logcensus.internal.report.RankingColumn;
import dev.logcensus.internal.report.RankingLine;
import dev.logcensus.internal.report.Report;
import dev.logcensus.internal.statement.Statement;
import dev.logcensus.internal.summary.Row;
import dev.logcensus.internal.summary.Summary;
import dev.logcensus.internal.text.Printable;
import dev.logcensus.internal.text.TextTable;
import dev.logcensus.internal.text.TextWidth;
import java.util.ArrayList;
import java.util.List;

/** Writes a ranking as a text table for people. No line is wider than the screen. */
public final class RankingText {
  private static final int VARIANTS = 3;

  private final RankingView ranking;
  private final List<RankingLine> lines;
  private final Screen screen;
  private final ColumnLayout layout;

  private RankingText(RankingView ranking, List<RankingColumn> extra, Screen screen) {
    this.ranking = ranking;
    this.lines = RankingLine.forPeople(ranking.lines());
    this.screen = screen;
    int longest =
        lines.stream()
            .filter(line -> line.row() != null)
            .mapToInt(line -> Math.max(9, TextWidth.of(statement(line, Screen.UNLIMITED))))
            .max()
            .orElse(0);
    this.layout = ColumnLayout.fit(Columns.of(ranking, extra), longest, screen.columns());
  }

  /** The {@code extra} columns are text, and go between the figures and the names. */
  public static List<String> of(
      String input, RankingView ranking, List<RankingColumn> extra, Screen screen) {
    RankingText text = new RankingText(ranking, extra, screen);
    List<String> out = new ArrayList<>(text.heading(input));
    if (!text.lines.isEmpty()) {
      out.add("");
      out.addAll(text.table());
      out.addAll(text.legend());
    }
    return out;
  }

  private List<String> heading(String input) {
    Report report = ranking.report();
    long ignored = report.summary().ignored();
    String what =
        "%s%s, window %s (%s), by %s"
            .formatted(
                Printable.of(input),
                ranking.hasRates()
                    ? " at "
                        + Columns.clock(report.snapshot().toMillis(), System.currentTimeMillis())
                    : "",
                report.window(),
                ranking.hasRates() ? Durations.brief(Math.round(report.seconds())) : "no times",
                ranking.orderLabel());
    String aside = ignored == 0 ? "" : "; " + number(ignored) + " ignored by the rules";
    List<String> heading = new ArrayList<>();
    wrapped(what).forEach(line -> heading.add(screen.paint(Style.BOLD, line)));
    heading.addAll(wrapped(totals(report) + aside));
    DetailsText.suppressed(ranking.total().suppressed())
        .ifPresent(text -> heading.add(fitted("Limits: " + text)));
    Prices prices = ranking.prices();
    if (prices != null) {
      double total = ranking.cost(ranking.total());
      String cost =
          Forecast.of(report)
              .map(forecast -> "30 days at this rate cost about " + forecast.money(total))
              .orElse("These events cost " + Prices.money(total));
      heading.add(fitted(cost + ", at " + prices.describe()));
      Saving.caution(report).ifPresent(text -> heading.addAll(wrapped(text)));
    }
    OutputText.heading(report.summary()).forEach(text -> heading.addAll(wrapped(text)));
    return heading;
  }

  private List<String> legend() {
    List<String> sentences = new Legend(ranking, layout).sentences();
    List<String> legend = new ArrayList<>(sentences.isEmpty() ? List.of() : List.of(""));
    for (String sentence : sentences) {
      wrapped(sentence).forEach(line -> legend.add(screen.paint(Style.FAINT, line)));
    }
    return legend;
  }

  private List<String> table() {
    List<SizedColumn> columns = layout.columns();
    TextTable table =
        RankingColumn.table(columns.stream().map(SizedColumn::content).toList(), lines);
    List<String> plain = table.lines();
    // On a screen too narrow even for the essentials lines are cut, which colour would not survive.
    List<String> cells =
        layout.width() > screen.columns()
            ? plain.stream().map(this::fitted).toList()
            : table.lines((row, column, cell) -> screen.paint(style(row, column), cell));
    int indent = (layout.stacked() ? columns.get(0).width() : layout.width()) + TextTable.GAP;
    List<String> out = new ArrayList<>();
    for (int row = 0; row < cells.size(); row++) {
      String text = statementCell(row, screen.columns() - indent);
      if (text.isEmpty()) {
        out.add(cells.get(row));
      } else if (layout.stacked() && lines.get(row - 1).isRemainder()) {
        // Its name goes where the others have their id and level.
        int room = screen.columns() - TextWidth.of(plain.get(row));
        out.add(cells.get(row) + screen.paint(Style.FAINT, TextWidth.cut("  " + text, room)));
      } else if (layout.stacked()) {
        out.add(cells.get(row));
        out.add(" ".repeat(indent) + screen.paint(Style.BOLD, text));
      } else {
        out.add(
            cells.get(row)
                + " ".repeat(indent - TextWidth.of(plain.get(row)))
                + screen.paint(row == 0 ? Style.FAINT : Style.BOLD, text));
      }
      Row listed = row == 0 ? null : lines.get(row - 1).row();
      if (listed != null) {
        out.addAll(details(listed.statement(), columns.get(0).width() + TextTable.GAP));
      }
    }
    return out;
  }

  /**
   * Returns the lines under a row: its source and logger, unless the row's line has them, and its
   * main variants.
   */
  private List<String> details(Statement statement, int indent) {
    Summary summary = ranking.report().summary();
    List<String> details = new ArrayList<>();
    if (!isUnlimited()) {
      int room = screen.columns() - indent - "at ".length();
      summary
          .sources()
          .main(statement)
          .ifPresent(at -> details.add("at " + Abbreviations.location(at, room)));
    }
    boolean sourceNamesLogger =
        summary
            .sources()
            .main(statement)
            .filter(at -> at.className().equals(statement.logger()))
            .isPresent();
    if (!layout.has(Columns.LOGGER) && !sourceNamesLogger) {
      details.add("logger " + statement.logger());
    }
    details.addAll(DetailsText.variants(statement, summary, VARIANTS));
    return details.stream()
        .map(line -> screen.paint(Style.FAINT, fitted(" ".repeat(indent) + Printable.of(line))))
        .toList();
  }

  private boolean isUnlimited() {
    return screen.columns() == Screen.UNLIMITED;
  }

  private String statementCell(int row, int width) {
    if (row > 0) {
      return TextWidth.cut(statement(lines.get(row - 1), width), width);
    }
    return layout.stacked() || lines.get(0).row() == null ? "" : "STATEMENT";
  }

  private String statement(RankingLine line, int width) {
    if (line.row() == null) {
      return layout.stacked() && !layout.has(Columns.LOGGER) ? line.name() : "";
    }
    Statement statement = line.row().statement();
    Summary summary = ranking.report().summary();
    String mark = summary.suppressions().isLimited(statement) ? "[limited] " : "";
    String source = isUnlimited() ? Printable.of(DetailsText.source(statement, summary)) : "";
    return mark + Abbreviations.statement(statement, width - mark.length()) + source;
  }

  private Style style(int row, int column) {
    if (row == 0 || lines.get(row - 1).isRemainder()) {
      return Style.FAINT;
    }
    Row listed = lines.get(row - 1).row();
    return switch (layout.columns().get(column).heading()) {
      case Columns.LEVEL -> listed == null ? Style.PLAIN : Style.of(listed.statement().level());
      case Columns.TREND -> Style.CYAN;
      case Columns.ID -> Style.FAINT;
      default -> Style.PLAIN;
    };
  }

  private List<String> wrapped(String sentence) {
    return TextWidth.wrap(sentence, screen.columns());
  }

  private String fitted(String line) {
    return TextWidth.cut(line, screen.columns());
  }
}
