package dev.logcensus.internal.engine;

import dev.logcensus.internal.base.Ticker;
import java.time.Instant;

/** Time that passes only when told to. */
public final class FakeTicker implements Ticker {
  private volatile long steady = -12_345;
  private volatile long wallAtZero = Instant.parse("2027-03-01T09:00:00Z").toEpochMilli() - steady;

  public synchronized void advance(long millis) {
    steady += millis;
  }

  /** Moves the wall clock alone. */
  public synchronized void jump(long millis) {
    wallAtZero += millis;
  }

  @Override
  public long steadyMillis() {
    return steady;
  }

  @Override
  public long wallMillis() {
    return wallAtZero + steady;
  }
}
