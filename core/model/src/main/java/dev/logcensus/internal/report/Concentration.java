package dev.logcensus.internal.report;

import dev.logcensus.internal.statement.Level;
import dev.logcensus.internal.summary.Row;
import dev.logcensus.internal.summary.Summary;
import java.util.Comparator;
import java.util.List;

/**
 * Measures how concentrated logging is, as the effective number of statements: how many equally
 * busy ones would be as concentrated. It is the square of all events over the second frequency
 * moment, the sum of each statement's square. The truth lies between {@code least} and {@code
 * most}. All are 0 without events.
 */
public record Concentration(double estimate, double least, double most) {
  public static Concentration of(Summary summary) {
    double total = (double) summary.totals().sum().events();
    if (total == 0) {
      return new Concentration(0, 0, 0);
    }
    List<Row> rows = summary.rows();
    double rest = total;
    double squares = 0;
    double likelyRest = total;
    double likelySquares = 0;
    for (Row row : rows) {
      rest -= counted(row);
      squares += counted(row) * counted(row);
      likelyRest -= (double) row.likely().events();
      likelySquares += Math.pow((double) row.likely().events(), 2);
    }
    rest = Math.max(0, rest);
    // Wherever an event of the rest belongs, it adds at least 1 to the moment.
    double most = total * total / (squares + rest);
    double least = Math.min(most, total * total / (squares + mostAdded(summary, rows, rest)));
    double unlisted = (double) Math.max(1, summary.distinctStatements() - rows.size());
    double estimate = total * total / (likelySquares + likelyRest * likelyRest / unlisted);
    return new Concentration(Math.max(least, Math.min(most, estimate)), least, most);
  }

  /**
   * Returns the most that {@code rest} events can add to the moment. Giving x of them to a
   * statement with c adds x (2c + x), and x is at most its error, so they go where 2c + error is
   * highest.
   */
  private static double mostAdded(Summary summary, List<Row> rows, double rest) {
    double unlistedAtMost = 1;
    for (Level level : Level.ALL) {
      long most = summary.unlistedAtMost("", level).plus(summary.shed()).events();
      unlistedAtMost = Math.max(unlistedAtMost, Math.min(rest, (double) most));
    }
    Comparator<Row> byGain = Comparator.comparingDouble(row -> gain(row, rest));
    double left = rest;
    double added = 0;
    for (Row row : rows.stream().sorted(byGain.reversed()).toList()) {
      if (gain(row, rest) > unlistedAtMost) {
        double taken = Math.min(left, (double) row.error().events());
        added += taken * gain(row, rest);
        left -= taken;
      }
    }
    return added + left * unlistedAtMost;
  }

  private static double gain(Row row, double rest) {
    return 2 * counted(row) + Math.min(rest, (double) row.error().events());
  }

  private static double counted(Row row) {
    return (double) row.counted().events();
  }
}
