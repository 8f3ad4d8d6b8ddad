package dev.logcensus.cli.report;

import static dev.logcensus.internal.report.ReportText.number;

import dev.logcensus.cli.console.Screen;
import dev.logcensus.cli.diff.Diff;
import dev.logcensus.cli.diff.DiffText;
import dev.logcensus.cli.view.AdviceView;
import dev.logcensus.cli.view.Columns;
import dev.logcensus.cli.view.RankingText;
import dev.logcensus.internal.report.LimitAdvice;
import dev.logcensus.internal.report.RankingLine;
import java.util.ArrayList;
import java.util.List;

/**
 * Writes a {@link FullReport} as text: the ranking of {@code top}, then the breakdowns and the
 * diff.
 */
public final class FullReportText {
  private FullReportText() {}

  /** Each table has at most {@code limit} rows. */
  public static String of(FullReport full, int limit, Screen screen) {
    List<String> lines =
        new ArrayList<>(RankingText.of(full.input(), full.ranking(), List.of(), screen));
    lines.addAll(new AdviceView(full.ranking(), LimitAdvice.ANY_JVM).lines(screen));
    lines.addAll(table("PACKAGE", full.packages(), full, limit));
    lines.addAll(table("TYPE", full.types(), full, limit));
    List<RankingLine> instances = full.instances();
    if (instances.size() > 1) {
      lines.addAll(table("INSTANCE", instances, full, limit));
    }
    Diff diff = full.diff();
    return String.join("\n", lines) + "\n" + (diff == null ? "" : "\n" + DiffText.of(diff, limit));
  }

  private static List<String> table(
      String key, List<RankingLine> groups, FullReport full, int limit) {
    if (groups.isEmpty()) {
      return List.of();
    }
    List<String> lines = new ArrayList<>(List.of(""));
    lines.addAll(Columns.groupTable(key, groups.stream().limit(limit).toList(), full.ranking()));
    if (groups.size() > limit) {
      lines.add("and %s more".formatted(number(groups.size() - limit)));
    }
    return lines;
  }
}
