package dev.logcensus.cli.report;

import static dev.logcensus.internal.report.ReportText.number;

import dev.logcensus.cli.console.Screen;
import dev.logcensus.cli.view.Prices;
import dev.logcensus.cli.view.RankingText;
import dev.logcensus.internal.diff.Diff;
import dev.logcensus.internal.diff.DiffText;
import dev.logcensus.internal.report.ReportText;
import dev.logcensus.internal.report.RollUp.Group;
import dev.logcensus.internal.summary.Measure;
import dev.logcensus.internal.text.TextTable;
import java.util.ArrayList;
import java.util.List;

/** The ranking of {@code top}, then the breakdowns and the diff. */
public final class FullReportText {
  private FullReportText() {}

  /** Each table has at most {@code limit} rows. */
  public static String of(FullReport findings, int limit, Screen screen) {
    List<String> lines =
        new ArrayList<>(RankingText.of(findings.input(), findings.ranking(), null, screen));
    lines.addAll(table("PACKAGE", findings.packages(), findings, limit));
    lines.addAll(table("TYPE", findings.types(), findings, limit));
    List<Group> instances = findings.instances();
    if (instances.size() > 1) {
      lines.addAll(table("INSTANCE", instances, findings, limit));
    }
    Diff diff = findings.diff();
    return String.join("\n", lines) + "\n" + (diff == null ? "" : "\n" + DiffText.of(diff, limit));
  }

  private static List<String> table(
      String key, List<Group> groups, FullReport findings, int limit) {
    if (groups.isEmpty()) {
      return List.of();
    }
    boolean priced = findings.ranking().prices() != null;
    List<String> headings = new ArrayList<>(List.of("SHARE"));
    Measure.ALL.forEach(measure -> headings.add(measure.name()));
    headings.addAll(priced ? List.of("+ERR", "COST/MONTH", key) : List.of("+ERR", key));
    TextTable table = new TextTable(headings.size() - 1, headings.toArray(String[]::new));
    for (Group group : groups.subList(0, Math.min(limit, groups.size()))) {
      List<String> cells = new ArrayList<>();
      cells.add(ReportText.share(findings.report(), group.counted()));
      Measure.ALL.forEach(measure -> cells.add(number(group.counted().get(measure))));
      cells.add(number(group.error().get(findings.measure())));
      if (priced) {
        cells.add(Prices.money(findings.ranking().monthlyCost(group.counted())));
      }
      cells.add(group.name());
      table.add(cells.toArray(String[]::new));
    }
    List<String> lines = new ArrayList<>(List.of(""));
    lines.addAll(table.lines());
    if (groups.size() > limit) {
      lines.add("and %s more".formatted(number(groups.size() - limit)));
    }
    return lines;
  }
}
