package dev.logcensus.cli;

import dev.logcensus.cli.console.CommandFailure;
import dev.logcensus.internal.report.Order;
import dev.logcensus.internal.report.Query;
import dev.logcensus.internal.report.Scope;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that order the rows of a ranking, and cut it off. */
final class OrderOptions {
  static final int DEFAULT_LIMIT = 20;

  @Option(
      names = {"-b", "--by"},
      paramLabel = "ORDER",
      description = "weight, events, bytes or surge. Default: weight.")
  private Order by = Order.WEIGHT;

  @Option(
      names = {"-n", "--limit"},
      paramLabel = "ROWS",
      description = "The most rows of a table. Default: 20; top fits them to the terminal.")
  private @Nullable Integer limit;

  boolean hasLimit() {
    return limit != null;
  }

  /** Fails if the options make no sense. With a support, there is no limit unless one is given. */
  Query query(double support, Scope scope) {
    try {
      int rows = limit != null ? limit : support > 0 ? Integer.MAX_VALUE : DEFAULT_LIMIT;
      return new Query(by, rows, support, scope);
    } catch (IllegalArgumentException e) {
      throw CommandFailure.usage("--" + e.getMessage());
    }
  }
}
