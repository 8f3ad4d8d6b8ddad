package dev.logcensus.agent.hooks;

import dev.logcensus.agent.bridge.LogcensusHook;
import dev.logcensus.internal.capture.Capture;
import dev.logcensus.internal.lifecycle.Census;

/** The hook of a framework in which events are counted. */
abstract class EventHook extends LogcensusHook {
  static final Capture CAPTURE = Census.get().capture();

  @Override
  public final void logged(Object receiver, Object event) {
    try {
      count(receiver, event);
    } catch (Throwable fault) {
      CAPTURE.failed(fault);
    }
  }

  abstract void count(Object receiver, Object event);
}
