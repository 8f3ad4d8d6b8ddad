package dev.logcensus.internal.readers;

import dev.logcensus.internal.capture.Capture;
import dev.logcensus.internal.capture.EventDetails;
import dev.logcensus.internal.limit.Verdict;
import dev.logcensus.internal.statement.Level;
import java.util.function.Consumer;
import org.apache.logging.log4j.Logger;
import org.apache.logging.log4j.Marker;
import org.apache.logging.log4j.ThreadContext;
import org.apache.logging.log4j.message.Message;
import org.jspecify.annotations.Nullable;

/**
 * Reads a Log4j 2 call whose message has been made, but neither formatted nor put into an event.
 * The "event" is that message, so that a call without an exception allocates nothing.
 */
public final class Log4jCalls implements EventDetails<Object> {
  private static final Log4jCalls INSTANCE = new Log4jCalls();

  private record WithException(Message message, Throwable thrown) {}

  /** Makes a writer of lines that go where such a call would have. */
  public interface Notices {
    Consumer<String> to(
        Logger logger, org.apache.logging.log4j.Level level, @Nullable Marker marker);
  }

  private Log4jCalls() {}

  /**
   * Rounds towards the severe, as Log4j does: 350 is WARN. Level OFF, number 0, is what {@code
   * always()} and the {@code EventLogger} use to pass every threshold, and marks no error.
   */
  static Level levelOf(org.apache.logging.log4j.Level level) {
    int number = level.intLevel();
    if (number >= 400 || number == 0) {
      return number < 500 ? Level.INFO : number < 600 ? Level.DEBUG : Level.TRACE;
    }
    return number < 300 ? Level.ERROR : Level.WARN;
  }

  /** See {@link Capture#ask}. Never throws. */
  public static Verdict ask(
      Capture capture,
      Logger logger,
      org.apache.logging.log4j.Level level,
      @Nullable Marker marker,
      Message message,
      @Nullable Throwable thrown,
      Notices notices) {
    Verdict verdict = Verdict.PASSES;
    try {
      Object call = thrown == null ? message : new WithException(message, thrown);
      String format = INSTANCE.format(call);
      if (!BridgedEvents.isMarked(format)) {
        Log4jMessages.formatIfLazy(message);
        verdict = capture.ask(logger.getName(), levelOf(level), format, call, INSTANCE);
      }
      if (verdict.needsLog()) {
        verdict.useLog(notices.to(logger, level, marker));
      }
    } catch (Throwable fault) {
      capture.failed(fault);
    }
    return verdict;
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
  public @Nullable Throwable attached(Object call) {
    return call instanceof WithException both ? both.thrown : null;
  }

  @Override
  public @Nullable String context(Object call, String key) {
    String value = ThreadContext.get(key);
    return value != null ? value : Log4jMessages.value(messageOf(call), key);
  }

  @Override
  public @Nullable String lateContext(Object call, String key) {
    return OpenTelemetrySpans.valueOf(key);
  }

  private static Message messageOf(Object call) {
    return call instanceof WithException both ? both.message : (Message) call;
  }
}
