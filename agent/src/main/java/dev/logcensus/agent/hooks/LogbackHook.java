package dev.logcensus.agent.hooks;

import ch.qos.logback.classic.spi.ILoggingEvent;
import dev.logcensus.agent.weave.Framework;
import dev.logcensus.agent.weave.Tally;
import dev.logcensus.readers.LogbackReader;
import dev.logcensus.readers.Readers;

/** Counts Logback's events. */
public final class LogbackHook extends EventHook {
  private static final Tally SEEN = Framework.LOGBACK.seen();

  static {
    Readers.preload(LogbackReader.class);
  }

  @Override
  void count(Object receiver, Object event) {
    SEEN.increment();
    LogbackReader.record(CAPTURE, (ILoggingEvent) event);
  }
}
