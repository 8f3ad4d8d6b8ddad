package dev.logcensus.cli;

import dev.logcensus.cli.console.Failure;
import dev.logcensus.cli.view.Ranking;
import dev.logcensus.report.Order;
import dev.logcensus.report.Query;
import dev.logcensus.report.RollUp;
import dev.logcensus.snapshot.Snapshot;
import dev.logcensus.summary.Window;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The options that choose and order the rows of a ranking. */
final class RankingOptions {
  private static final int DEFAULT_LIMIT = 20;

  @Option(
      names = {"-w", "--window"},
      paramLabel = "WINDOW",
      description = "1m, 5m, 1h or all. Default: all, but 1m for top of a JVM.")
  private @Nullable Window window;

  @Option(
      names = {"-b", "--by"},
      paramLabel = "ORDER",
      description = "weight, events, bytes or surge. Default: weight.")
  private Order by = Order.WEIGHT;

  @Option(
      names = {"-n", "--limit"},
      paramLabel = "ROWS",
      description = "The most rows to list. Default: 20, or fewer to fit the terminal.")
  private @Nullable Integer limit;

  @Option(
      names = "--support",
      paramLabel = "SHARE",
      converter = Converters.Share.class,
      description = "List all that may have more than this share of the total: 0.05 or 5%%.")
  private double support;

  @Mixin private ScopeOptions scope = new ScopeOptions();

  @Option(
      names = {"-g", "--group-by"},
      paramLabel = "KEY",
      description = "Roll the statements up by logger or by type.")
  private RollUp.@Nullable Key groupBy;

  @Mixin private PriceOptions priceOptions = new PriceOptions();

  private Window fallback = Window.MINUTE;

  Window window() {
    return window != null ? window : fallback;
  }

  void defaultTo(Window window) {
    fallback = window;
  }

  /** Whether the user left the number of rows to us. */
  boolean isFlexible() {
    return limit == null && support == 0;
  }

  boolean isGrouped() {
    return groupBy != null;
  }

  /** Fails if the options make no sense, so call it before touching any JVM. */
  Query query() {
    if (groupBy != null && by == Order.SURGE) {
      throw Failure.usage("only statements have a surge. Leave out --group-by or --by surge.");
    }
    try {
      int rows = limit != null ? limit : support > 0 ? Integer.MAX_VALUE : DEFAULT_LIMIT;
      return new Query(by, rows, support, scope.scope());
    } catch (IllegalArgumentException e) {
      throw Failure.usage("--" + e.getMessage());
    }
  }

  Ranking rank(Snapshot snapshot, int rows) {
    return Ranking.of(
            window().label(), snapshot, new Query(by, rows, support, query().scope()), groupBy)
        .at(priceOptions.prices());
  }
}
