package dev.logcensus.stress.soak;

import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.classic.spi.IThrowableProxy;
import ch.qos.logback.core.UnsynchronizedAppenderBase;
import java.util.concurrent.atomic.LongAdder;

/** A Logback appender that counts the events that reach it, through all reconfigurations. */
public final class WrittenEvents extends UnsynchronizedAppenderBase<ILoggingEvent> {
  private static final LongAdder EVENTS = new LongAdder();
  private static final LongAdder NOTES = new LongAdder();

  /** Logback calls this. */
  public WrittenEvents() {}

  /** Leaves out the lines that limits write about themselves. */
  static long count() {
    return EVENTS.sum();
  }

  /** Returns how many events had a note in place of their stack trace. */
  static long notes() {
    return NOTES.sum();
  }

  @Override
  protected void append(ILoggingEvent event) {
    if (!event.getMessage().startsWith("logcensus limit: ")) {
      EVENTS.increment();
    }
    IThrowableProxy thrown = event.getThrowableProxy();
    if (thrown != null && thrown.getMessage().contains("trace omitted by logcensus")) {
      NOTES.increment();
    }
  }
}
