package dev.logcensus.agent.hooks;

import dev.logcensus.agent.weave.Makers;
import dev.logcensus.internal.readers.CountingDestination;
import dev.logcensus.internal.readers.Log4jOutputs;
import dev.logcensus.internal.readers.Log4jReader;
import dev.logcensus.internal.readers.Outlet;
import dev.logcensus.internal.threads.Preload;
import java.util.Optional;
import org.apache.logging.log4j.core.Appender;
import org.apache.logging.log4j.core.LogEvent;
import org.apache.logging.log4j.core.appender.HttpManager;
import org.apache.logging.log4j.core.appender.routing.RoutingAppender;
import org.apache.logging.log4j.core.layout.ByteBufferDestination;
import org.jspecify.annotations.Nullable;

/** Measures the bytes that Log4j 2's layouts produce for each event. */
public final class Log4jOutputHook extends OutputHook<LogEvent> {
  public Log4jOutputHook() {
    super(Log4jReader.INSTANCE);
    Preload.classes(CountingDestination.class);
  }

  @Override
  public Object encoding(Object event, Object stream) {
    try {
      boolean copies = reader.needsText(CAPTURE, (LogEvent) event);
      return CountingDestination.open((ByteBufferDestination) stream, copies);
    } catch (Throwable fault) {
      CAPTURE.failed(fault);
      return stream;
    }
  }

  @Override
  public void encoded(Object stream, Object event, @Nullable Object caller) {
    if (stream instanceof CountingDestination counting) {
      byte[] copy = counting.copied();
      long bytes = counting.close();
      if (caller != null) {
        wrote((LogEvent) event, caller, copy, bytes);
      }
    }
  }

  /** The HTTP appender leaves its layout to a manager of the same name. */
  @Override
  @Nullable String nameOf(Object caller) {
    if (caller instanceof HttpManager manager) {
      return manager.getName();
    }
    Appender appender = enclosing(caller, Appender.class);
    return appender == null ? null : Outlet.nameOf(appender, appender.getName());
  }

  @Override
  Optional<String> makerOf(Object caller) {
    String name = nameOf(caller);
    return Makers.of(RoutingAppender.class)
        .flatMap(router -> Log4jOutputs.behind(router, null).stream())
        .filter(outlet -> ((Appender) outlet.appender()).getName().equals(name))
        .map(Outlet::name)
        .findFirst();
  }

  @Override
  boolean isEvent(Object written) {
    return written instanceof LogEvent;
  }
}
