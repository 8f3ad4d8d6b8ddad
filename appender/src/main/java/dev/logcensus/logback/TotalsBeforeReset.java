package dev.logcensus.logback;

import ch.qos.logback.core.spi.LifeCycle;
import dev.logcensus.internal.lifecycle.Census;

/**
 * Has the rate limits write their totals before a Logback context is reset or stopped. A context
 * stops the components that are registered with it before it closes its appenders, whereas it tells
 * its listeners afterwards.
 */
enum TotalsBeforeReset implements LifeCycle {
  INSTANCE;

  @Override
  public void start() {}

  @Override
  public void stop() {
    Census.get().engine().control().writeTotals();
  }

  @Override
  public boolean isStarted() {
    return true;
  }
}
