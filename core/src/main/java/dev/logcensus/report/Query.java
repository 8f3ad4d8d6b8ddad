package dev.logcensus.report;

import dev.logcensus.statement.Statement;
import java.util.function.Predicate;

/**
 * Which rows a report lists.
 *
 * @param support only rows that may have more than this share of the total; 0 for any
 */
public record Query(Order by, int limit, double support, Predicate<Statement> filter) {
  public Query {
    if (limit < 1) {
      throw new IllegalArgumentException("limit must be at least 1, not " + limit);
    }
    if (!(support >= 0 && support < 1)) {
      throw new IllegalArgumentException(
          "support must be a share between 0 and 1, such as 0.05 for 5%, not " + support);
    }
  }

  public static Query top(Order by, int limit) {
    return new Query(by, limit, 0, statement -> true);
  }
}
