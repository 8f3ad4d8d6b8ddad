package dev.logcensus.agent.bridge;

import org.jspecify.annotations.Nullable;

/**
 * The base class of the hooks that instrumented logging classes call. This class itself does
 * nothing. No method throws, unless it says so.
 */
public class LogcensusHook {
  /** Changes whenever an appender or handler is added or removed, in any framework. */
  public static volatile int configurationVersion;

  /** Whether any limit is set. While none is, instrumented code calls nothing for limits. */
  public static volatile boolean limiting;

  /** For subclasses. */
  protected LogcensusHook() {}

  /**
   * A call has passed its level, and is about to be made an event or passed on. The arguments are
   * those of the instrumented method, of which the last is the exception.
   *
   * @return null to go on; a {@code Throwable} to go on with that in place of the exception; or
   *     {@code Boolean.TRUE} if a limit has counted the call, and it must end here
   */
  public @Nullable Object limitCall(
      Object logger,
      @Nullable Object first,
      @Nullable Object second,
      @Nullable Object third,
      @Nullable Object fourth,
      @Nullable Object fifth,
      @Nullable Object sixth) {
    return null;
  }

  /** A method that passes its call on has ended. It was shown to {@link #limitCall}. */
  public void leftEntry() {}

  /** OpenTelemetry's agent has started, with this {@code Instrumentation}. */
  public void agentStarted(Object instrumentation) {}

  /**
   * Like {@link #limitCall} for a finished event, with the arguments of {@link #entered}. Returns
   * the event to go on with, or null if it must end here.
   */
  public @Nullable Object limitEvent(Object logger, Object event, @Nullable Object more) {
    return event;
  }

  /**
   * A logger is about to hand an event to its appenders.
   *
   * @param more the method's second argument, if it has one
   * @return the dispatch to pass to {@link #exited}, whose first element the caller then sets to
   *     null; or null if this event is not to be counted here
   */
  public @Nullable Object @Nullable [] entered(Object logger, Object event, @Nullable Object more) {
    return null;
  }

  /** The appenders have had the event. */
  public void exited(@Nullable Object[] dispatch, Object logger, Object event) {}

  /** A framework is about to close its appenders, while some limit is set. */
  public void stopping() {}

  /** An event has been filled in, for another thread to hand to the appenders. */
  public void filledIn(Object logger, Object event) {}

  /**
   * A call in {@code caller} has made {@code result}, a text or its bytes, of {@code source}.
   * Returns what the caller is to go on with.
   */
  public @Nullable Object formatted(
      Object source, @Nullable Object result, @Nullable Object caller) {
    return result;
  }

  /** A layout is about to write an event into a stream. Returns where it is to put the bytes. */
  public Object encoding(Object event, Object stream) {
    return stream;
  }

  /** The layout has finished. Throws what the appender's stream throws. */
  public void encoded(Object stream, Object event, @Nullable Object caller) {}
}
