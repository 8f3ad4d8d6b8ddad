package dev.logcensus.internal.limit;

import dev.logcensus.internal.rules.Rate;
import java.util.concurrent.atomic.AtomicLong;

/**
 * Lets events through at a rate. It starts full, and holds the tokens of one period. Any thread may
 * take, and none waits.
 */
final class TokenBucket {
  /* The state is one time: when the bucket will be full again. Each token moves it on by one
   * interval, so there is nothing to refill. */

  private static final long NANOS_IN_A_MILLI = 1_000_000;

  private final long startMillis;
  private final long intervalNanos;

  /** There is a token while the bucket will be full within this time. Negative if muted. */
  private final long slackNanos;

  private final AtomicLong fullAtNanos = new AtomicLong();

  TokenBucket(Rate rate, long nowMillis) {
    startMillis = nowMillis;
    intervalNanos =
        rate.isMute()
            ? 0
            : (long) Math.ceil((double) (rate.periodMillis() * NANOS_IN_A_MILLI) / rate.events());
    slackNanos = rate.isMute() ? -1 : (Math.max(1, (long) rate.events()) - 1) * intervalNanos;
  }

  /** False if there is no token. */
  boolean take(long nowMillis) {
    long now = nanos(nowMillis);
    for (long fullAt = fullAtNanos.get(); hasToken(fullAt, now); fullAt = fullAtNanos.get()) {
      if (fullAtNanos.compareAndSet(fullAt, Math.max(fullAt, now) + intervalNanos)) {
        return true;
      }
    }
    return false;
  }

  private boolean hasToken(long fullAt, long now) {
    return Math.max(0, fullAt - now) <= slackNanos;
  }

  private long nanos(long millis) {
    return Math.max(0, millis - startMillis) * NANOS_IN_A_MILLI;
  }
}
