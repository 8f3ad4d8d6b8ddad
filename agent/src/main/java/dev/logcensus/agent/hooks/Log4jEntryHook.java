package dev.logcensus.agent.hooks;

import dev.logcensus.internal.limit.BlockingLog;
import java.util.function.Consumer;
import org.apache.logging.log4j.Level;
import org.apache.logging.log4j.Logger;
import org.apache.logging.log4j.Marker;
import org.jspecify.annotations.Nullable;

/**
 * Puts calls to their limits in the loggers of Log4j's API that pass them on, to another framework
 * or another logger. OpenTelemetry's agent takes them there.
 */
public final class Log4jEntryHook extends Log4jLoggerHook {
  /** What the lines go on to is not known, so they are written on a thread of ours. */
  @Override
  public Consumer<String> to(Logger logger, Level level, @Nullable Marker marker) {
    return new BlockingLog(line -> logger.log(level, marker, line));
  }

  @Override
  void passed() {
    EventHook.CAPTURE.crossesBridge();
  }

  @Override
  public void leftEntry() {
    EventHook.CAPTURE.leftBridge();
  }
}
