package dev.logcensus.agent.hooks;

import dev.logcensus.agent.weave.BridgeHandlers;
import dev.logcensus.agent.weave.Framework;
import dev.logcensus.internal.readers.EventReader;
import dev.logcensus.internal.readers.JulReader;
import dev.logcensus.internal.readers.Sizing;
import dev.logcensus.internal.threads.Preload;
import java.util.Set;
import java.util.function.Consumer;
import java.util.logging.Handler;
import java.util.logging.Level;
import java.util.logging.LogRecord;
import java.util.logging.Logger;
import org.jspecify.annotations.Nullable;

/** Counts the records of java.util.logging. It is called before their level is checked. */
public class JulHook extends EventHook<Logger, LogRecord> {
  /** The handlers that we see write, and those that pass records on to such ones. */
  private static final Set<String> MEASURED_HANDLERS =
      Set.of(
          "java.util.logging.StreamHandler",
          "java.util.logging.MemoryHandler",
          "org.apache.juli.FileHandler",
          "org.jboss.logmanager.handlers.WriterHandler");

  public JulHook() {
    this(Framework.JUL);
  }

  JulHook(Framework framework) {
    super(framework);
    Preload.classes(JulReader.class);
    BridgeHandlers.preload();
  }

  @Override
  boolean isCountedHere(Logger logger, LogRecord event, @Nullable Object more) {
    return logger.isLoggable(event.getLevel()) && BridgeHandlers.claim(logger, event);
  }

  @Override
  EventReader<LogRecord> reader(Logger logger, LogRecord event) {
    return event.getLoggerName() != null ? JulReader.INSTANCE : JulReader.of(logger);
  }

  @Override
  final Consumer<String> logOf(Logger logger, LogRecord event) {
    Level level = event.getLevel();
    // Without a source, a formatter prints the logger's name.
    return line -> logger.logp(level, null, null, line);
  }

  @Override
  final long withTrace(LogRecord event, long messageBytes) {
    return messageBytes + JulReader.traceBytes(event);
  }

  @Override
  final Sizing findSizing(Logger logger) {
    Sizing sizing = Sizing.FORMATTED_MESSAGE;
    for (Logger link = logger; link != null; link = link.getParent()) {
      for (Handler handler : link.getHandlers()) {
        sizing = sizing.and(isMeasured(handler) ? Sizing.WRITTEN : Sizing.MESSAGE);
      }
      if (!link.getUseParentHandlers() && sizing == Sizing.MESSAGE) {
        break;
      }
    }
    return sizing;
  }

  boolean isMeasured(Handler handler) {
    for (Class<?> type = handler.getClass(); type != null; type = type.getSuperclass()) {
      if (MEASURED_HANDLERS.contains(type.getName())) {
        return true;
      }
    }
    return false;
  }
}
