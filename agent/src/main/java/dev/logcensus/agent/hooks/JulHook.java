package dev.logcensus.agent.hooks;

import dev.logcensus.agent.weave.BridgeHandlers;
import dev.logcensus.agent.weave.Framework;
import dev.logcensus.internal.destination.OpenTelemetryAgent;
import dev.logcensus.internal.readers.EventReader;
import dev.logcensus.internal.readers.JulReader;
import dev.logcensus.internal.readers.Outlet;
import dev.logcensus.internal.readers.Outlets;
import dev.logcensus.internal.threads.Preload;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.logging.Handler;
import java.util.logging.Level;
import java.util.logging.LogRecord;
import java.util.logging.Logger;
import java.util.logging.MemoryHandler;
import org.jspecify.annotations.Nullable;

/** Counts the records of java.util.logging. It is called before their level is checked. */
public class JulHook extends EventHook<Logger, LogRecord> {
  /** The handlers that we see write. */
  private static final List<String> WRITERS =
      List.of(
          "java.util.logging.StreamHandler",
          "org.apache.juli.FileHandler",
          "org.jboss.logmanager.handlers.WriterHandler");

  private final OpenTelemetryAgent.Instrumentation instrumentation;

  public JulHook() {
    this(Framework.JUL, OpenTelemetryAgent.Instrumentation.JUL);
  }

  JulHook(Framework framework, OpenTelemetryAgent.Instrumentation instrumentation) {
    super(framework);
    this.instrumentation = instrumentation;
    Preload.classes(JulReader.class);
    BridgeHandlers.preload();
  }

  @Override
  boolean isCountedHere(Logger logger, LogRecord event, @Nullable Object more) {
    return logger.isLoggable(event.getLevel()) && claims(logger, event);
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

  /**
   * OpenTelemetry's agent takes a record in the method {@code log} of any subclass of the logger,
   * which then hands it to its own framework.
   */
  @Override
  public final @Nullable Object limitCall(
      Object logger,
      @Nullable Object first,
      @Nullable Object second,
      @Nullable Object third,
      @Nullable Object fourth,
      @Nullable Object fifth,
      @Nullable Object sixth) {
    Logger own = (Logger) logger;
    boolean isSuppressed =
        OpenTelemetryAgent.exports(OpenTelemetryAgent.Instrumentation.JUL)
            && first instanceof LogRecord event
            && own.isLoggable(event.getLevel())
            && limitAtEntry(JulReader.of(own), own, event) == null;
    // A note is put into the record itself.
    return isSuppressed ? Boolean.TRUE : null;
  }

  @Override
  final Outlets findOutlets(Logger logger) {
    List<Outlet> outlets = new ArrayList<>();
    int levels = Outlet.ALL_LEVELS;
    for (Logger link = logger; link != null; link = link.getParent()) {
      addAll(link.getHandlers(), levels, 0, outlets);
      levels = link.getUseParentHandlers() ? levels : 0;
      if (levels == 0 && !outlets.isEmpty()) {
        // Asking the root for its handlers would create them.
        break;
      }
    }
    return new Outlets(outlets, List.of(), instrumentation);
  }

  final boolean claims(Logger logger, LogRecord event) {
    return BridgeHandlers.claim(logger, event, OpenTelemetryAgent.exports(instrumentation));
  }

  /** Returns the handlers that this one passes its records to. */
  Handler[] handlersBehind(Handler handler) {
    return new Handler[0];
  }

  private void addAll(Handler[] handlers, int reaching, int depth, List<Outlet> to) {
    for (Handler handler : handlers) {
      // What a buffer passes on is hidden, but a record at its push level is sure to go.
      int push = handler instanceof MemoryHandler buffer ? buffer.getPushLevel().intValue() : 0;
      int least = Math.max(push, handler.getLevel().intValue());
      int levels = reaching & Outlet.levels(level -> JulReader.numberOf(level) >= least);
      Handler[] behind = handlersBehind(handler);
      if (behind.length > 0 && depth < Outlet.MOST_WRAPPERS) {
        addAll(behind, levels, depth + 1, to);
      } else {
        // A bridge passes records on to a framework that we see by itself.
        boolean passesOn = BridgeHandlers.isBridge(handler);
        boolean isWriter = Outlet.isWriter(handler, WRITERS);
        to.add(
            new Outlet(
                handler, Outlet.nameOf(handler, null), "", passesOn ? 0 : levels, false, isWriter));
      }
    }
  }
}
