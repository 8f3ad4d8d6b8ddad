package dev.logcensus.agent.hooks;

import dev.logcensus.internal.readers.FormattedSizes;

/** Learns the size of messages from the formatters of java.util.logging. */
public final class FormatterHook extends BridgeHook {
  @Override
  Object note(Object result, Object source) {
    FormattedSizes.note((String) source, (String) result);
    return result;
  }
}
