package dev.logcensus.internal.limit;

/** Shares the logger of a class that it is not related to. */
final class PoolMonitor {
  private PoolMonitor() {}

  static int corrupt(BuiltMessageLimitsTest log, int account) {
    return log.warn("Payment failed: LEDGER corrupt at " + account);
  }

  static int report(BuiltMessageLimitsTest log, Throwable failure) {
    return log.warn(String.valueOf(failure.getMessage().toCharArray()));
  }

  static int stop(BuiltMessageLimitsTest log) {
    return log.warn("Database is corrupt, shutting down");
  }

  static int exhausted(BuiltMessageLimitsTest log, int pool) {
    return log.warn("Connection pool " + pool + " is exhausted");
  }
}
