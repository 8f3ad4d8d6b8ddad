package dev.logcensus.internal.limit;

import dev.logcensus.internal.base.Ticker;
import dev.logcensus.internal.rules.Rate;
import dev.logcensus.internal.statement.Statement;
import java.util.function.BooleanSupplier;

/** The state of one statement's rate limit. Any thread may ask it, and none waits. */
final class Allowance {
  /** The name as the framework has it, with its generated parts. */
  final String logger;

  final Statement statement;
  final LimitNotices notices;

  /** Whether the statement's template may be shown. */
  final BooleanSupplier isConfirmed;

  private final Ticker ticker;
  private final TokenBucket bucket;

  Allowance(
      String logger,
      Statement statement,
      BooleanSupplier isConfirmed,
      LimitNotices notices,
      Ticker ticker) {
    this.logger = logger;
    this.statement = statement;
    this.isConfirmed = isConfirmed;
    this.notices = notices;
    this.ticker = ticker;
    this.bucket = new TokenBucket((Rate) notices.limit.rule.remedy(), ticker.steadyMillis());
  }

  /** Whether the rate has room for one more event. */
  boolean take() {
    return bucket.takeDrawn() || bucket.take(ticker.steadyMillis());
  }
}
