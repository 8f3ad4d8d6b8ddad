package dev.logcensus.cli;

import dev.logcensus.cli.console.CommandFailure;
import dev.logcensus.cli.view.Prices;
import dev.logcensus.cli.view.RankingView;
import dev.logcensus.cli.view.RollUp;
import dev.logcensus.internal.report.Order;
import dev.logcensus.internal.report.Query;
import dev.logcensus.internal.report.Scope;
import dev.logcensus.internal.snapshot.Snapshot;
import dev.logcensus.internal.summary.Window;
import dev.logcensus.internal.text.Labels;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The options that order the rows of a ranking, price them, and cut the ranking off. */
final class OrderOptions {
  static final int DEFAULT_LIMIT = 20;

  /** The orders that a census knows, and cost, for which only the command line has prices. */
  enum By {
    WEIGHT,
    EVENTS,
    BYTES,
    COST,
    SURGE;

    static By parse(String typed) {
      return Labels.parse("by", typed, List.of(values()), by -> by.name().toLowerCase(Locale.ROOT));
    }
  }

  @Option(
      names = {"-b", "--by"},
      paramLabel = "ORDER",
      description = "weight, events, bytes, cost (needs a price) or surge. Default: weight.")
  private @Nullable By by;

  @Option(
      names = {"-n", "--limit"},
      paramLabel = "ROWS",
      description = "The most rows of a table. Default: 20; top fits them to the terminal.")
  private @Nullable Integer limit;

  @Mixin private PriceOptions priceOptions = new PriceOptions();

  /** Makes the order by cost if there are prices, and no order was asked for. */
  void preferCost() {
    Prices prices = priceOptions.prices();
    if (by == null && prices != null && prices.perGb().add(prices.perMillion()).signum() > 0) {
      by = By.COST;
    }
  }

  boolean hasLimit() {
    return limit != null;
  }

  /**
   * Builds the query, or fails if the options conflict. With a minimum share ({@code support}),
   * there is no row limit unless one is given.
   */
  Query query(double support, Scope scope) {
    try {
      int rows = limit != null ? limit : support > 0 ? Integer.MAX_VALUE : DEFAULT_LIMIT;
      return new Query(order(), rows, support, scope);
    } catch (IllegalArgumentException e) {
      throw CommandFailure.usage("--" + e.getMessage());
    }
  }

  RankingView rank(Window window, Snapshot snapshot, Query query, @Nullable RollUp rollUp) {
    return new RankingView(
        window.label(),
        snapshot,
        query,
        new RankingView.ViewOptions(rollUp, priceOptions.prices(), by == By.COST));
  }

  /**
   * Returns the order. For cost it is the measure that has a price, which breaks ties and is shown
   * beside the cost.
   */
  private Order order() {
    if (by != By.COST) {
      return by == null ? Order.WEIGHT : Order.valueOf(by.name());
    }
    Prices prices = priceOptions.prices();
    if (prices == null || prices.perGb().add(prices.perMillion()).signum() == 0) {
      throw CommandFailure.usage(
          "--by cost needs a price above 0. Give --price-per-gb, --price-per-million or both.");
    }
    return prices.perGb().signum() > 0 ? Order.BYTES : Order.EVENTS;
  }
}
