package dev.logcensus.internal.report;

import dev.logcensus.internal.summary.Figures;

/**
 * Says which rows a report lists, and in what order.
 *
 * @param support only rows that may have more than this share of the total; 0 for any
 */
public record Query(Order by, int limit, double support, Scope scope) {
  public Query {
    checkLimit(limit);
    if (!(support >= 0 && support < 1)) {
      throw new IllegalArgumentException(
          "support must be a share between 0 and 1, such as 0.05 for 5%, not " + support);
    }
  }

  public static Query top(Order by, int limit) {
    return new Query(by, limit, 0, Scope.ALL);
  }

  static void checkLimit(int limit) {
    if (limit < 1) {
      throw new IllegalArgumentException("limit must be at least 1, not " + limit);
    }
  }

  /** Whether something with at most {@code upper} may have the support. */
  boolean supports(Figures upper, Figures total) {
    return support == 0 || upper.get(by.measure()) > support * total.get(by.measure());
  }
}
