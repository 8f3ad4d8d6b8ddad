package dev.logcensus.agent.hooks;

import dev.logcensus.agent.weave.EventTally;
import dev.logcensus.agent.weave.Framework;
import dev.logcensus.internal.capture.Preload;
import dev.logcensus.internal.readers.Log4jReader;
import dev.logcensus.internal.readers.Log4jTraces;
import dev.logcensus.internal.readers.Readers;
import org.apache.logging.log4j.core.LogEvent;

/** Counts Log4j 2's events. */
public final class Log4jHook extends EventHook {
  private static final EventTally SEEN = Framework.LOG4J2.seen();

  static {
    Readers.preload(Log4jReader.class);
    Preload.classes(Log4jTraces.class);
  }

  @Override
  void count(Object receiver, Object event) {
    SEEN.increment();
    Log4jReader.record(CAPTURE, (LogEvent) event);
  }
}
