package dev.logcensus.agent.hooks;

import dev.logcensus.agent.bridge.LogcensusHook;
import dev.logcensus.agent.weave.Dispatches;
import dev.logcensus.internal.destination.Writes;
import dev.logcensus.internal.text.TextSize;
import dev.logcensus.internal.threads.Preload;
import org.jspecify.annotations.Nullable;

/** Learns the size of a message from the formatter of a handler that we cannot see write. */
public final class FormatterHook extends LogcensusHook {
  static {
    Preload.classes(EventHook.class);
  }

  @Override
  public @Nullable Object formatted(
      Object format, @Nullable Object result, @Nullable Object formatter) {
    try {
      @Nullable Object[] dispatch = Dispatches.current();
      if (dispatch != null && result instanceof String text) {
        Writes.noteMessage(Dispatches.writesOf(dispatch), TextSize.utf8(text));
      }
    } catch (Throwable fault) {
      EventHook.CAPTURE.failed(fault);
    }
    return result;
  }
}
