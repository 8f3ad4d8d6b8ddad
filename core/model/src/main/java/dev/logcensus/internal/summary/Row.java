package dev.logcensus.internal.summary;

import dev.logcensus.internal.statement.Statement;

/**
 * One statement's figures in a summary. The truth lies between {@code counted} and {@code counted +
 * error}.
 *
 * @param likely what rankings sort by: {@code counted}, plus this row's share of its logger's shed
 *     events (see {@link ShedShares})
 */
public record Row(
    Statement statement, String type, Figures counted, Figures error, Figures likely) {
  public Figures upper() {
    return counted.plus(error);
  }
}
