package dev.logcensus.internal.limit;

import dev.logcensus.internal.rules.Rate;
import java.util.concurrent.atomic.AtomicReferenceFieldUpdater;
import org.jspecify.annotations.Nullable;

/** What the limits remember of one cause of a statement. Any thread may ask, and none waits. */
public class CauseState {
  private static final AtomicReferenceFieldUpdater<CauseState, @Nullable TokenBucket> TRACES =
      AtomicReferenceFieldUpdater.newUpdater(CauseState.class, TokenBucket.class, "traces");

  private volatile @Nullable TokenBucket traces;
  private boolean wasAsked;

  protected CauseState() {}

  /** Whether no event of this cause has been put to a limit before. A race gives it twice. */
  final boolean isFirstAsk() {
    if (wasAsked) {
      return false;
    }
    wasAsked = true;
    return true;
  }

  /** Whether an event keeps its whole trace. The first one under each new rate does. */
  @SuppressWarnings("ReferenceEquality") // A limit that stays keeps its instance of the rate.
  final boolean takeTrace(Rate rate, long nowMillis) {
    while (true) {
      TokenBucket bucket = traces;
      if (bucket != null && bucket.rate == rate) {
        return bucket.takeDrawn() || bucket.take(nowMillis);
      }
      TokenBucket made = new TokenBucket(rate, nowMillis);
      made.take(nowMillis);
      if (TRACES.compareAndSet(this, bucket, made)) {
        return true;
      }
    }
  }

  /** Roughly the bytes that the limits keep alive through it. */
  public final int limitFootprint() {
    return traces == null ? 0 : 96;
  }
}
