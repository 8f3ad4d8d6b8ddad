package dev.logcensus.agent.hooks;

import dev.logcensus.internal.readers.BridgedFormats;
import dev.logcensus.internal.readers.Log4jFormats;
import org.apache.logging.log4j.message.Message;

/** For the bridges from Log4j 2's API to another framework. */
public final class Log4jBridgeHook extends BridgeHook {
  @Override
  Object note(Object result, Object source) {
    BridgedFormats.madeFrom(Log4jFormats.of((Message) source), (String) result);
    return result;
  }
}
