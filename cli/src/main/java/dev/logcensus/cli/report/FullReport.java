package dev.logcensus.cli.report;

import static java.util.Comparator.comparingLong;

import dev.logcensus.cli.view.RankingView;
import dev.logcensus.internal.diff.Diff;
import dev.logcensus.internal.report.Query;
import dev.logcensus.internal.report.Report;
import dev.logcensus.internal.report.RollUp;
import dev.logcensus.internal.report.RollUp.Group;
import dev.logcensus.internal.report.Scope;
import dev.logcensus.internal.snapshot.InstanceShare;
import dev.logcensus.internal.snapshot.MergeResult;
import dev.logcensus.internal.summary.Figures;
import dev.logcensus.internal.summary.Measure;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * All that a report says, in any format.
 *
 * @param timeline null unless the input has a course in time, and the format shows it
 * @param diff null unless there is an older input
 */
public record FullReport(
    String input,
    RankingView ranking,
    Scope scope,
    MergeResult merged,
    @Nullable Timeline timeline,
    @Nullable Diff diff) {
  /** From the first part with a capital on, as in com.shop.Cart and com.shop.Cart.audit. */
  private static final Pattern CLASS_NAME = Pattern.compile("(?s)(?<=.)\\.\\p{Lu}.*");

  Report report() {
    return ranking.report();
  }

  /** The largest first, as are types and instances. */
  List<Group> packages() {
    Map<String, Figures> sums = new TreeMap<>();
    List<Group> loggers = rollUp(RollUp.Key.LOGGER);
    for (Group logger : loggers) {
      String name = CLASS_NAME.matcher(logger.name()).replaceFirst("");
      sums.merge(name, logger.counted(), Figures::plus);
    }
    // Every logger has the same error: all that could not be placed.
    return sums.entrySet().stream()
        .map(sum -> new Group(sum.getKey(), sum.getValue(), loggers.get(0).error()))
        .sorted(comparingLong(group -> -group.counted().get(measure())))
        .toList();
  }

  List<Group> types() {
    return rollUp(RollUp.Key.TYPE);
  }

  List<Group> instances() {
    boolean namesService = services().size() > 1;
    return merged.instances(measure()).stream()
        .map(
            share ->
                new Group(
                    (namesService ? share.service() + " / " : "") + share.instance(),
                    share.figures(),
                    Figures.ZERO))
        .toList();
  }

  List<String> services() {
    return merged.instances(measure()).stream().map(InstanceShare::service).distinct().toList();
  }

  Measure measure() {
    return report().by().measure();
  }

  private List<Group> rollUp(RollUp.Key key) {
    Query all = new Query(report().by(), Integer.MAX_VALUE, 0, scope);
    return RollUp.of(key, report().summary(), all).groups();
  }
}
