package dev.logcensus.agent.hooks;

import dev.logcensus.agent.weave.Dispatches;
import dev.logcensus.internal.text.TextSize;

/** Learns the size of a message from the formatter of a handler that we cannot see write. */
public final class FormatterHook extends BridgeHook {
  @Override
  Object note(Object result, Object source) {
    Dispatches.noteMessage(TextSize.utf8((String) result));
    return result;
  }
}
