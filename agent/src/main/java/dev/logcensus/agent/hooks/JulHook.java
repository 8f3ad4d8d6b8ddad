package dev.logcensus.agent.hooks;

import dev.logcensus.agent.weave.BridgeHandlers;
import dev.logcensus.agent.weave.EventTally;
import dev.logcensus.agent.weave.Framework;
import dev.logcensus.internal.readers.JulReader;
import dev.logcensus.internal.readers.Readers;
import java.util.logging.LogRecord;
import java.util.logging.Logger;

/** Counts the records of java.util.logging. It is called before their level is checked. */
public final class JulHook extends EventHook {
  private static final EventTally SEEN = Framework.JUL.seen();

  static {
    Readers.preload(JulReader.class);
    BridgeHandlers.preload();
  }

  @Override
  void count(Object receiver, Object event) {
    Logger logger = (Logger) receiver;
    LogRecord logged = (LogRecord) event;
    if (logger.isLoggable(logged.getLevel()) && BridgeHandlers.claim(logger, logged)) {
      SEEN.increment();
      JulReader.record(CAPTURE, logger, logged);
    }
  }
}
