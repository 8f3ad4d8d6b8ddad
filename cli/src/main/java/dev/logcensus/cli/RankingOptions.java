package dev.logcensus.cli;

import dev.logcensus.cli.console.CommandFailure;
import dev.logcensus.cli.view.RankingView;
import dev.logcensus.cli.view.RollUp;
import dev.logcensus.internal.report.Order;
import dev.logcensus.internal.report.Query;
import dev.logcensus.internal.report.Scope;
import dev.logcensus.internal.snapshot.Snapshot;
import dev.logcensus.internal.summary.Window;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The options that choose and order the rows of a ranking. */
final class RankingOptions {

  @Option(
      names = {"-w", "--window"},
      paramLabel = "WINDOW",
      description = "1m, 5m, 1h or all. Default: all, but 1m for top of a JVM.")
  private @Nullable Window window;

  @Mixin private OrderOptions order = new OrderOptions();

  @Option(
      names = "--support",
      paramLabel = "SHARE",
      converter = Converters.ShareConverter.class,
      description = "List all that may have more than this share of the total: 0.05 or 5%%.")
  private double support;

  @Mixin private ScopeOptions scope = new ScopeOptions();

  @Option(
      names = {"-g", "--group-by"},
      paramLabel = "KEY",
      description = "Add the statements up by logger, type or service.")
  private @Nullable RollUp groupBy;

  private Window fallback = Window.MINUTE;

  Window window() {
    return window != null ? window : fallback;
  }

  void defaultTo(Window window) {
    fallback = window;
  }

  void preferCost() {
    order.preferCost();
  }

  /** Whether the user left the number of rows to us. */
  boolean isFlexible() {
    return !order.hasLimit() && support == 0;
  }

  boolean isGrouped() {
    return groupBy != null;
  }

  /** Fails if the options make no sense, so call it before touching any JVM. */
  Query query() {
    Query query = order.query(support, scope.scope());
    if (groupBy != null && query.by() == Order.SURGE) {
      throw CommandFailure.usage(
          "only statements have a surge. Leave out --group-by or --by surge.");
    }
    if (groupBy == RollUp.SERVICE && !query.scope().equals(Scope.ALL)) {
      throw CommandFailure.usage(
          "only the totals of services are known. Leave out --level and --logger, or give one service's snapshots.");
    }
    return query;
  }

  RankingView rank(Snapshot snapshot, int rows) {
    Query query = new Query(query().by(), rows, support, scope.scope());
    return order.rank(window(), snapshot, query, groupBy);
  }
}
