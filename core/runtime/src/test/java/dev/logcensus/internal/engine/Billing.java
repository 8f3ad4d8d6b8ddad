package dev.logcensus.internal.engine;

import dev.logcensus.internal.statement.Level;

/** A statement in a class that nothing leads to until it logs. */
final class Billing {
  private Billing() {}

  static void fail(TestCensus census, String logger, Level level, int times) {
    for (int order = 0; order < times; order++) {
      census.log(logger, level, "Payment of order " + order + " was lost");
    }
  }
}
