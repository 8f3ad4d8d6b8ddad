package dev.logcensus.agent.hooks;

import dev.logcensus.agent.weave.BridgeHandlers;
import dev.logcensus.agent.weave.EventTally;
import dev.logcensus.agent.weave.Framework;
import dev.logcensus.internal.readers.JbossReader;
import dev.logcensus.internal.readers.Readers;
import java.util.logging.Logger;
import org.jboss.logmanager.ExtLogRecord;

/** Counts the records of JBoss LogManager. */
public final class JbossHook extends EventHook {
  private static final EventTally SEEN = Framework.JBOSS_LOGMANAGER.seen();

  static {
    Readers.preload(JbossReader.class);
    BridgeHandlers.preload();
  }

  @Override
  void count(Object receiver, Object event) {
    Logger logger = (Logger) receiver;
    ExtLogRecord logged = (ExtLogRecord) event;
    if (BridgeHandlers.claim(logger, logged)) {
      SEEN.increment();
      JbossReader.recordExtended(CAPTURE, logger, logged);
    }
  }
}
