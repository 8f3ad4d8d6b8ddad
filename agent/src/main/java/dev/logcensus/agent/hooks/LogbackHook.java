package dev.logcensus.agent.hooks;

import ch.qos.logback.classic.spi.ILoggingEvent;
import dev.logcensus.agent.weave.EventTally;
import dev.logcensus.agent.weave.Framework;
import dev.logcensus.internal.readers.LogbackReader;
import dev.logcensus.internal.readers.Readers;

/** Counts Logback's events. */
public final class LogbackHook extends EventHook {
  private static final EventTally SEEN = Framework.LOGBACK.seen();

  static {
    Readers.preload(LogbackReader.class);
  }

  @Override
  void count(Object receiver, Object event) {
    SEEN.increment();
    LogbackReader.record(CAPTURE, (ILoggingEvent) event);
  }
}
