package dev.logcensus.agent.hooks;

import dev.logcensus.agent.bridge.LogcensusHook;
import dev.logcensus.internal.lifecycle.Census;

/** Has the rate limits write their totals while a framework that is shutting down still writes. */
public final class StopHook extends LogcensusHook {
  @Override
  public void stopping() {
    Census.get().engine().control().writeTotals();
  }
}
