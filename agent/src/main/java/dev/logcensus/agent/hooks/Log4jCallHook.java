package dev.logcensus.agent.hooks;

import dev.logcensus.internal.destination.OpenTelemetryAgent;
import dev.logcensus.internal.limit.BlockingLog;
import dev.logcensus.internal.readers.Log4jNotices;
import java.util.function.Consumer;
import org.apache.logging.log4j.Level;
import org.apache.logging.log4j.Marker;
import org.apache.logging.log4j.core.Logger;
import org.apache.logging.log4j.message.Message;
import org.apache.logging.log4j.message.SimpleMessage;
import org.jspecify.annotations.Nullable;

/** Puts the calls of Log4j 2's own loggers to their limits. */
public final class Log4jCallHook extends Log4jLoggerHook {
  @Override
  @SuppressWarnings(
      "UnnecessaryMethodReference") // in Log4j 2.17 a logger is no Supplier of the JDK's
  public Consumer<String> to(
      org.apache.logging.log4j.Logger any, Level level, @Nullable Marker marker) {
    Logger logger = (Logger) any;
    Consumer<String> direct = Log4jNotices.to(logger::get, logger.getName(), level, marker);
    // OpenTelemetry's agent ships only what comes through a logger.
    Consumer<String> log =
        line -> {
          if (OpenTelemetryAgent.exportsAny() && logger.getContext().isStarted()) {
            // A recycled message would overwrite that of the call which is under way.
            logger.log(level, marker, (Message) new SimpleMessage(line));
          } else {
            direct.accept(line);
          }
        };
    // By name, since loading that class would need the Disruptor.
    return logger.getClass().getName().endsWith(".AsyncLogger") ? new BlockingLog(log) : log;
  }
}
