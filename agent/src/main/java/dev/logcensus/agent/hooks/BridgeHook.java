package dev.logcensus.agent.hooks;

import dev.logcensus.agent.bridge.LogcensusHook;
import dev.logcensus.capture.Preload;
import dev.logcensus.readers.FormattedSizes;
import dev.logcensus.readers.Origins;
import org.jspecify.annotations.Nullable;

/** Keeps the format string that a bridge has just turned into text. */
public class BridgeHook extends LogcensusHook {
  static {
    Preload.classes(EventHook.class, Origins.class, FormattedSizes.class);
  }

  @Override
  public final @Nullable Object formatted(@Nullable Object result, Object source) {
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
      Origins.madeFrom(format, text);
    }
    return result;
  }
}
