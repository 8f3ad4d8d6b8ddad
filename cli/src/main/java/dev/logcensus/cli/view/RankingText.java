package dev.logcensus.cli.view;

import static dev.logcensus.internal.report.ReportText.number;

import dev.logcensus.cli.console.Screen;
import dev.logcensus.cli.console.Style;
import dev.logcensus.cli.view.RankingView.Line;
import dev.logcensus.internal.report.Report;
import dev.logcensus.internal.summary.Row;
import dev.logcensus.internal.text.Printable;
import dev.logcensus.internal.text.TextTable;
import dev.logcensus.internal.text.TextWidth;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A ranking for people. No line is wider than the screen. */
public final class RankingText {
  private final RankingView ranking;
  private final List<Line> lines;
  private final Screen screen;
  private final ColumnLayout layout;

  private RankingText(RankingView ranking, @Nullable Sparklines trends, Screen screen) {
    this.ranking = ranking;
    this.lines = ranking.lines();
    this.screen = screen;
    int longest =
        lines.stream()
            .filter(line -> line.row() != null)
            .mapToInt(line -> Math.max(9, TextWidth.of(statement(line, Screen.UNLIMITED))))
            .max()
            .orElse(0);
    this.layout = ColumnLayout.fit(Columns.of(ranking, trends), longest, screen.columns());
  }

  public static List<String> of(
      String input, RankingView ranking, @Nullable Sparklines trends, Screen screen) {
    RankingText text = new RankingText(ranking, trends, screen);
    List<String> out = new ArrayList<>(text.heading(input));
    out.addAll(text.table());
    return out;
  }

  private List<String> heading(String input) {
    Report report = ranking.report();
    long ignored = report.summary().ignored();
    String what =
        "%s at %s, window %s (%s), by %s"
            .formatted(
                Printable.of(input),
                Columns.clock(report.snapshot().toMillis(), System.currentTimeMillis()),
                report.window(),
                Durations.brief(Math.round(report.seconds())),
                report.by().label());
    String totals =
        "%s events, %s bytes, weight %s, %s statements%s"
            .formatted(
                number(report.total().events()),
                number(report.total().bytes()),
                number(report.total().weight()),
                number(report.summary().distinctStatements()),
                ignored == 0 ? "" : "; " + number(ignored) + " ignored");
    List<String> heading = new ArrayList<>();
    heading.add(screen.paint(Style.BOLD, fitted(what)));
    heading.add(fitted(totals));
    Prices prices = ranking.prices();
    if (prices != null) {
      String cost = Prices.money(ranking.monthlyCost(report.total()));
      heading.add(fitted("30 days at this rate cost %s, at %s".formatted(cost, prices.describe())));
    }
    heading.add("");
    return heading;
  }

  private List<String> table() {
    List<Column> columns = layout.columns();
    TextTable table =
        new TextTable(
            (int) columns.stream().filter(Column::numeric).count(),
            columns.stream().map(Column::heading).toArray(String[]::new));
    for (int i = 0; i < lines.size(); i++) {
      int at = i;
      table.add(columns.stream().map(column -> column.cells().get(at)).toArray(String[]::new));
    }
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
      } else if (layout.stacked()) {
        out.add(cells.get(row));
        out.add(" ".repeat(indent) + screen.paint(Style.BOLD, text));
      } else {
        out.add(
            cells.get(row)
                + " ".repeat(indent - TextWidth.of(plain.get(row)))
                + screen.paint(row == 0 ? Style.FAINT : Style.BOLD, text));
      }
    }
    return out;
  }

  private String statementCell(int row, int width) {
    if (row > 0) {
      return TextWidth.cut(statement(lines.get(row - 1), width), width);
    }
    return layout.stacked() || lines.get(0).row() == null ? "" : "STATEMENT";
  }

  private static String statement(Line line, int width) {
    return line.row() == null ? "" : Abbreviations.statement(line.row().statement(), width);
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

  private String fitted(String line) {
    return TextWidth.cut(line, screen.columns());
  }
}
