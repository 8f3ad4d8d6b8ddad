package dev.logcensus.internal.summary;

import dev.logcensus.internal.statement.Statement;

/**
 * One statement's figures. The truth lies between {@code counted} and {@code counted + error}.
 *
 * @param likely what rankings sort by: {@code counted}, plus this row's proportion of what its
 *     logger shed
 */
public record Row(
    Statement statement, String type, Figures counted, Figures error, Figures likely) {
  public Figures upper() {
    return counted.plus(error);
  }
}
