package dev.logcensus.agent.hooks;

import org.slf4j.helpers.FormattingTuple;

/** For SLF4J's providers that format a message before they hand it on. */
public final class Slf4jBridgeHook extends BridgeHook {
  @Override
  Object note(Object result, Object source) {
    super.note(result instanceof FormattingTuple tuple ? tuple.getMessage() : result, source);
    return result;
  }
}
