package dev.logcensus.agent.hooks;

import dev.logcensus.agent.weave.BridgeHandlers;
import dev.logcensus.internal.readers.BridgedFormats;
import dev.logcensus.internal.readers.JulReader;
import java.util.logging.LogRecord;

/** For the handlers that pass records of java.util.logging on to another framework. */
public final class JulBridgeHook extends BridgeHook {
  @Override
  Object note(Object result, Object source) {
    LogRecord event = (LogRecord) source;
    if (BridgeHandlers.wasClaimed(event)) {
      return BridgedFormats.counted((String) result);
    }
    BridgedFormats.madeFrom(JulReader.INSTANCE.format(event), (String) result);
    return result;
  }
}
