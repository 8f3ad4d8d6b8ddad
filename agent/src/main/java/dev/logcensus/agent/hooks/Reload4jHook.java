package dev.logcensus.agent.hooks;

import dev.logcensus.agent.weave.EventTally;
import dev.logcensus.agent.weave.Framework;
import dev.logcensus.internal.readers.Readers;
import dev.logcensus.internal.readers.Reload4jReader;
import org.apache.log4j.spi.LoggingEvent;

/** Counts reload4j's events. */
public final class Reload4jHook extends EventHook {
  private static final EventTally SEEN = Framework.RELOAD4J.seen();

  static {
    Readers.preload(Reload4jReader.class);
  }

  @Override
  void count(Object receiver, Object event) {
    SEEN.increment();
    Reload4jReader.record(CAPTURE, (LoggingEvent) event);
  }
}
