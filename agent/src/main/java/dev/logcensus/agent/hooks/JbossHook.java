package dev.logcensus.agent.hooks;

import dev.logcensus.agent.weave.BridgeHandlers;
import dev.logcensus.agent.weave.Framework;
import dev.logcensus.internal.readers.EventReader;
import dev.logcensus.internal.readers.JbossReader;
import dev.logcensus.internal.threads.Preload;
import java.util.Arrays;
import java.util.logging.Handler;
import java.util.logging.LogRecord;
import java.util.logging.Logger;
import org.jboss.logmanager.ExtHandler;
import org.jspecify.annotations.Nullable;

/** Counts the records of JBoss LogManager. */
public final class JbossHook extends JulHook {
  public JbossHook() {
    super(Framework.JBOSS_LOGMANAGER);
    Preload.classes(JbossReader.class);
  }

  @Override
  boolean isCountedHere(Logger logger, LogRecord event, @Nullable Object more) {
    return BridgeHandlers.claim(logger, event);
  }

  @Override
  void complete(Logger logger, LogRecord event) {
    event.setLoggerName(logger.getName());
    if (logger.getResourceBundle() != null) {
      event.setResourceBundle(logger.getResourceBundle());
    }
  }

  @Override
  EventReader<LogRecord> reader(Logger logger, LogRecord event) {
    return JbossReader.EXTENDED;
  }

  @Override
  boolean isMeasured(Handler handler) {
    return super.isMeasured(handler)
        || (handler instanceof ExtHandler wrapper
            && Arrays.stream(wrapper.getHandlers()).anyMatch(this::isMeasured));
  }
}
