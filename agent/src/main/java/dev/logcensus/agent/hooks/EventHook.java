package dev.logcensus.agent.hooks;

import dev.logcensus.agent.bridge.LogcensusHook;
import dev.logcensus.agent.weave.Dispatches;
import dev.logcensus.agent.weave.Framework;
import dev.logcensus.internal.capture.Capture;
import dev.logcensus.internal.lifecycle.Census;
import dev.logcensus.internal.readers.EventReader;
import dev.logcensus.internal.readers.Sizing;
import dev.logcensus.internal.threads.Preload;
import java.lang.ref.WeakReference;
import java.util.Objects;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The base class of the hooks on a framework's logger, of type {@code L}. It counts each event
 * after the appenders have handled it.
 */
abstract class EventHook<L, E> extends LogcensusHook {
  static final Capture CAPTURE = Census.get().capture();

  private static final int CACHED_SIZINGS = 1024;

  /** Holds its logger weakly, since the logger's application may be undeployed. */
  private static final class CachedSizing extends WeakReference<Object> {
    final int version;
    final Sizing sizing;

    CachedSizing(Object scope, int version, Sizing sizing) {
      super(scope);
      this.version = version;
      this.sizing = sizing;
    }
  }

  static {
    Preload.classes(Dispatches.class);
  }

  private final @Nullable CachedSizing[] sizings = new CachedSizing[CACHED_SIZINGS];
  private final BiFunction<L, E, Consumer<String>> logs = this::logOf;
  private final LongAdder seen;

  EventHook(Framework framework) {
    seen = framework.seen();
  }

  abstract EventReader<E> reader(L logger, E event);

  /** Writes lines that go where this event would. It must not keep the event. */
  abstract Consumer<String> logOf(L logger, E event);

  /** Looks through the appenders that decide how this logger's events are sized. */
  abstract Sizing findSizing(L logger);

  /** All loggers with the same scope have the same sizing. */
  Object scopeOf(L logger) {
    return Objects.requireNonNull(logger);
  }

  /** Whether this dispatch is the one in which the event counts. */
  boolean isCountedHere(L logger, E event, @Nullable Object more) {
    return true;
  }

  /** Whether an earlier hook has put the event's call to its limit. */
  boolean hasPassed(E event) {
    return false;
  }

  /** Sets early what a limit must know of the event, and the logger is about to set itself. */
  void complete(L logger, E event) {}

  /** Returns the size of the event, if its message is all that was seen to be formatted. */
  long withTrace(E event, long messageBytes) {
    return messageBytes;
  }

  @Override
  @SuppressWarnings("unchecked") // The table in Target pairs each class with its hook.
  public final @Nullable Object @Nullable [] entered(
      Object logger, Object event, @Nullable Object more) {
    try {
      return isCountedHere((L) logger, (E) event, more) ? Dispatches.begin(event) : null;
    } catch (Throwable fault) {
      CAPTURE.failed(fault);
      return null;
    }
  }

  @Override
  @SuppressWarnings("unchecked")
  public final boolean suppressesEvent(Object logger, Object event, @Nullable Object more) {
    try {
      complete((L) logger, (E) event);
      return isCountedHere((L) logger, (E) event, more)
          && !Dispatches.isDispatching(event)
          && !hasPassed((E) event)
          && reader((L) logger, (E) event).suppresses(CAPTURE, (L) logger, (E) event, logs);
    } catch (Throwable fault) {
      CAPTURE.failed(fault);
      return false;
    }
  }

  @Override
  @SuppressWarnings("unchecked")
  public final void exited(@Nullable Object[] dispatch, Object logger, Object event) {
    count((L) logger, (E) event, Dispatches.written(dispatch), Dispatches.message(dispatch));
  }

  final void count(L logger, E event, long written, long messageBytes) {
    try {
      seen.increment();
      Sizing sizing = written > 0 ? Sizing.WRITTEN : sizingOf(logger);
      if (sizing == Sizing.MESSAGE) {
        CAPTURE.byteSources().noteEstimate();
      }
      if (sizing != Sizing.WRITTEN && messageBytes > 0) {
        reader(logger, event).count(CAPTURE, event, Sizing.WRITTEN, withTrace(event, messageBytes));
      } else {
        reader(logger, event).count(CAPTURE, event, sizing, written);
      }
    } catch (Throwable fault) {
      CAPTURE.failed(fault);
    }
  }

  private Sizing sizingOf(L logger) {
    Object scope = scopeOf(logger);
    int at = System.identityHashCode(scope) & (CACHED_SIZINGS - 1);
    int version = configurationVersion;
    CachedSizing cached = sizings[at];
    if (cached == null || cached.version != version || !cached.refersTo(scope)) {
      cached = new CachedSizing(scope, version, findSizing(logger));
      sizings[at] = cached;
    }
    return cached.sizing;
  }
}
