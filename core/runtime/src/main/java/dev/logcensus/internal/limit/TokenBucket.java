package dev.logcensus.internal.limit;

import dev.logcensus.internal.rules.Rate;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;

/**
 * Lets events through at a rate. It starts full, and holds the tokens of one period. Any thread may
 * take, and none waits.
 */
final class TokenBucket {
  /* The state is one time: when the bucket will be full again. Each token moves it on by one
   * interval, so there is nothing to refill. */

  private static final long NANOS_IN_A_MILLI = 1_000_000;

  /** A batch that is drawn early and used late can add this share to a burst. */
  private static final int BATCHES_IN_A_BUCKET = 1000;

  private static final int LARGEST_BATCH = 256;

  final Rate rate;

  private final long startMillis;
  private final long intervalNanos;

  /** There is a token while the bucket will be full within this time. Negative if muted. */
  private final long slackNanos;

  private final AtomicLong fullAtNanos = new AtomicLong();

  /**
   * Reading the clock costs more than all the rest, so at a high rate tokens are drawn in batches.
   */
  private final int batch;

  private final AtomicInteger drawn = new AtomicInteger();

  TokenBucket(Rate rate, long nowMillis) {
    this.rate = rate;
    startMillis = nowMillis;
    batch = (int) Math.max(1, Math.min(LARGEST_BATCH, rate.events() / BATCHES_IN_A_BUCKET));
    intervalNanos =
        rate.isMute()
            ? 0
            : (long) Math.ceil((double) (rate.periodMillis() * NANOS_IN_A_MILLI) / rate.events());
    slackNanos = rate.isMute() ? -1 : (Math.max(1, (long) rate.events()) - 1) * intervalNanos;
  }

  /** Takes a token of the last batch, if one is left. */
  boolean takeDrawn() {
    return drawn.getPlain() > 0 && drawn.getAndDecrement() > 0;
  }

  /** False if there is no token. */
  boolean take(long nowMillis) {
    long now = nanos(nowMillis);
    while (true) {
      long fullAt = fullAtNanos.get();
      long spareNanos = slackNanos - Math.max(0, fullAt - now);
      if (spareNanos < 0) {
        return false;
      }
      int tokens = spareNanos >= (batch - 1) * intervalNanos ? batch : 1;
      if (fullAtNanos.compareAndSet(fullAt, Math.max(fullAt, now) + tokens * intervalNanos)) {
        if (tokens > 1) {
          drawn.addAndGet(tokens - 1);
        }
        return true;
      }
    }
  }

  private long nanos(long millis) {
    return Math.max(0, millis - startMillis) * NANOS_IN_A_MILLI;
  }
}
