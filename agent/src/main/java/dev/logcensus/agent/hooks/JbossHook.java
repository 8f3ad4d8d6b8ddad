package dev.logcensus.agent.hooks;

import dev.logcensus.agent.weave.Framework;
import dev.logcensus.internal.destination.OpenTelemetryAgent;
import dev.logcensus.internal.readers.EventReader;
import dev.logcensus.internal.readers.JbossReader;
import dev.logcensus.internal.threads.Preload;
import java.util.logging.Handler;
import java.util.logging.LogRecord;
import java.util.logging.Logger;
import org.jboss.logmanager.ExtHandler;
import org.jspecify.annotations.Nullable;

/** Counts the records of JBoss LogManager. */
public final class JbossHook extends JulHook {
  public JbossHook() {
    super(Framework.JBOSS_LOGMANAGER, OpenTelemetryAgent.Instrumentation.JBOSS_LOGMANAGER);
    Preload.classes(JbossReader.class);
  }

  @Override
  boolean isCountedHere(Logger logger, LogRecord event, @Nullable Object more) {
    return claims(logger, event);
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
  Handler[] handlersBehind(Handler handler) {
    return handler instanceof ExtHandler wrapper ? wrapper.getHandlers() : new Handler[0];
  }
}
