package dev.logcensus.internal.readers;

import java.util.function.Consumer;
import java.util.function.Supplier;
import org.apache.logging.log4j.Level;
import org.apache.logging.log4j.Marker;
import org.apache.logging.log4j.core.Logger;
import org.apache.logging.log4j.core.config.LoggerConfig;
import org.apache.logging.log4j.core.impl.Log4jLogEvent;
import org.apache.logging.log4j.message.SimpleMessage;
import org.jspecify.annotations.Nullable;

/** Writes the notices of a limit to a Log4j 2 log. */
public final class Log4jNotices {
  private Log4jNotices() {}

  /**
   * Returns a writer of lines that go where such an event would. They go round the ring buffer of
   * asynchronous loggers, which stops before the appenders do, and then complains of each event.
   *
   * @param current gives the logger's configuration at the time of each line
   */
  public static Consumer<String> to(
      Supplier<LoggerConfig> current, String logger, Level level, @Nullable Marker marker) {
    return line -> {
      LoggerConfig config = current.get();
      if (!config.isStopping() && !config.isStopped()) {
        config.log(
            Log4jLogEvent.newBuilder()
                .setLoggerName(logger)
                .setLoggerFqcn(Logger.class.getName())
                .setLevel(level)
                .setMarker(marker)
                .setMessage(new SimpleMessage(line))
                .setEndOfBatch(true)
                .build());
      }
    };
  }
}
