package dev.logcensus.cli.report;

import dev.logcensus.cli.diff.Diff;
import dev.logcensus.cli.merge.AttributedMerge;
import dev.logcensus.cli.merge.InstanceShare;
import dev.logcensus.cli.view.MergeView;
import dev.logcensus.cli.view.RankingView;
import dev.logcensus.cli.view.RollUp;
import dev.logcensus.internal.report.RankingLine;
import dev.logcensus.internal.report.Report;
import dev.logcensus.internal.report.Scope;
import dev.logcensus.internal.report.Volume;
import dev.logcensus.internal.summary.Figures;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The content of the {@code report} command's output, independent of its format.
 *
 * @param timeline null unless the input spans several periods and the format shows them
 * @param diff null unless there is an older input
 */
public record FullReport(
    String input,
    RankingView ranking,
    Scope scope,
    AttributedMerge merged,
    @Nullable Timeline timeline,
    @Nullable Diff diff) {
  /** From the first part with a capital on, as in com.shop.Cart and com.shop.Cart.audit. */
  private static final Pattern CLASS_NAME = Pattern.compile("(?s)(?<=.)\\.\\p{Lu}.*");

  static String packageOf(String logger) {
    return CLASS_NAME.matcher(logger).replaceFirst("");
  }

  Report report() {
    return ranking.report();
  }

  /** Returns the packages, the largest first. */
  List<RankingLine> packages() {
    Map<String, Volume> sums = new HashMap<>();
    Figures error = Figures.ZERO;
    for (RankingLine logger : RollUp.LOGGER.groups(report().snapshot(), scope)) {
      sums.merge(packageOf(logger.name()), logger.volume(), Volume::plus);
      // Every logger has the same error: all that could not be placed.
      error = logger.error();
    }
    return ranking.rank(RollUp.lines(sums, error));
  }

  List<RankingLine> types() {
    return ranking.rank(RollUp.TYPE.groups(report().snapshot(), scope));
  }

  List<RankingLine> instances() {
    return MergeView.instances(merged, ranking, services().size() > 1);
  }

  List<String> services() {
    return merged.instances(report().by().measure()).stream()
        .map(InstanceShare::service)
        .distinct()
        .toList();
  }
}
