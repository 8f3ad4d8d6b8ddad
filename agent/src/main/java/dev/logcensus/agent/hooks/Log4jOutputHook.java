package dev.logcensus.agent.hooks;

import dev.logcensus.internal.readers.CountingDestination;
import dev.logcensus.internal.readers.Log4jReader;
import dev.logcensus.internal.threads.Preload;
import org.apache.logging.log4j.core.Appender;
import org.apache.logging.log4j.core.LogEvent;
import org.apache.logging.log4j.core.layout.ByteBufferDestination;

/** Measures the bytes that Log4j 2's layouts produce for each event. */
public final class Log4jOutputHook extends OutputHook<LogEvent> {
  public Log4jOutputHook() {
    super(Log4jReader.INSTANCE);
    Preload.classes(CountingDestination.class);
  }

  @Override
  public Object encoding(Object destination) {
    try {
      return CountingDestination.open((ByteBufferDestination) destination, TAILS.isActive());
    } catch (Throwable fault) {
      EventHook.CAPTURE.failed(fault);
      return destination;
    }
  }

  @Override
  public void encoded(Object destination, Object event, Object appender) {
    if (destination instanceof CountingDestination counting) {
      wrote(event, appender, counting.copied(), counting.close());
    }
  }

  @Override
  String nameOf(Object appender) {
    return ((Appender) appender).getName();
  }
}
