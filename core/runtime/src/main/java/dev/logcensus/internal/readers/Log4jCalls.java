package dev.logcensus.internal.readers;

import dev.logcensus.internal.capture.Capture;
import dev.logcensus.internal.capture.EventDetails;
import dev.logcensus.internal.limit.BlockingLog;
import dev.logcensus.internal.limit.Verdict;
import java.util.function.Consumer;
import org.apache.logging.log4j.Level;
import org.apache.logging.log4j.Marker;
import org.apache.logging.log4j.ThreadContext;
import org.apache.logging.log4j.core.Logger;
import org.apache.logging.log4j.message.Message;
import org.jspecify.annotations.Nullable;

/**
 * Reads a Log4j 2 call whose message has been made, but neither formatted nor put into an event.
 * The "event" is that message, so that a call without an exception allocates nothing.
 */
public final class Log4jCalls implements EventDetails<Object> {
  private static final Log4jCalls INSTANCE = new Log4jCalls();

  private record WithException(Message message, Throwable thrown) {}

  private Log4jCalls() {}

  /** See {@link Capture#ask}. Returns true if the call must be dropped. Never throws. */
  public static boolean suppresses(
      Capture capture,
      Logger logger,
      Level level,
      @Nullable Marker marker,
      Message message,
      @Nullable Throwable thrown) {
    Verdict verdict = Verdict.PASSES;
    try {
      Object call = thrown == null ? message : new WithException(message, thrown);
      String format = INSTANCE.format(call);
      if (!BridgedEvents.isMarked(format)) {
        Log4jMessages.formatIfLazy(message);
        var ownLevel = Log4jReader.level(level.intLevel());
        verdict = capture.ask(logger.getName(), ownLevel, format, call, INSTANCE);
      }
      if (verdict.needsLog()) {
        Consumer<String> log = Log4jNotices.to(logger::get, logger.getName(), level, marker);
        // By name, since loading that class would need the Disruptor.
        boolean isAsync = logger.getClass().getName().endsWith(".AsyncLogger");
        verdict.useLog(isAsync ? new BlockingLog(log) : log);
      }
    } catch (Throwable fault) {
      capture.failed(fault);
    }
    return verdict.isSuppressed();
  }

  @Override
  public String format(Object call) {
    return Log4jMessages.format(messageOf(call));
  }

  @Override
  public boolean hasArguments(Object call) {
    return Log4jMessages.hasArguments(messageOf(call));
  }

  @Override
  public CharSequence filledIn(Object call, String format) {
    return Log4jMessages.filledIn(messageOf(call), format);
  }

  @Override
  public @Nullable Throwable thrown(Object call) {
    return call instanceof WithException both ? both.thrown : null;
  }

  @Override
  public @Nullable String context(Object call, String key) {
    String value = ThreadContext.get(key);
    return value != null ? value : Log4jMessages.value(messageOf(call), key);
  }

  private static Message messageOf(Object call) {
    return call instanceof WithException both ? both.message : (Message) call;
  }
}
