package dev.logcensus.agent.hooks;

import dev.logcensus.agent.bridge.LogcensusHook;
import dev.logcensus.internal.capture.Preload;
import dev.logcensus.internal.readers.BridgedFormats;
import org.jspecify.annotations.Nullable;

/** Keeps the format string that a bridge has just turned into text. */
public class BridgeHook extends LogcensusHook {
  static {
    Preload.classes(EventHook.class, BridgedFormats.class);
  }

  @Override
  public final @Nullable Object formatted(
      Object source, @Nullable Object result, @Nullable Object caller) {
    try {
      return result == null ? null : note(result, source);
    } catch (Throwable fault) {
      EventHook.CAPTURE.failed(fault);
      return result;
    }
  }

  /** Returns the result, or its equal. */
  Object note(Object result, Object source) {
    if (source instanceof String format && result instanceof String text) {
      BridgedFormats.madeFrom(format, text);
    }
    return result;
  }
}
