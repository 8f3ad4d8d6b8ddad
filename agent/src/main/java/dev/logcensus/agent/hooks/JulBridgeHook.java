package dev.logcensus.agent.hooks;

import dev.logcensus.agent.bridge.LogcensusHook;
import dev.logcensus.agent.weave.BridgeHandlers;
import dev.logcensus.internal.readers.BridgedEvents;
import dev.logcensus.internal.threads.Preload;
import java.util.logging.LogRecord;
import org.jspecify.annotations.Nullable;

/**
 * The hook for handlers that pass records of java.util.logging on to another framework. It marks
 * the records that were already counted.
 */
public final class JulBridgeHook extends LogcensusHook {
  static {
    Preload.classes(EventHook.class, BridgedEvents.class);
  }

  @Override
  public @Nullable Object formatted(
      Object event, @Nullable Object result, @Nullable Object handler) {
    try {
      return result instanceof String text && BridgeHandlers.wasClaimed((LogRecord) event)
          ? BridgedEvents.markCounted(text)
          : result;
    } catch (Throwable fault) {
      EventHook.CAPTURE.failed(fault);
      return result;
    }
  }
}
