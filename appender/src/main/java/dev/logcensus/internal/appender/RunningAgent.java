package dev.logcensus.internal.appender;

import org.jspecify.annotations.Nullable;

/**
 * The agent, if this JVM has one. The two share no class, so it is reached by its bridge's name.
 */
final class RunningAgent {
  private static final String BRIDGE = "java.lang.LogcensusBridge";

  private RunningAgent() {}

  /**
   * Returns true if an agent is counting. It then takes these rules unless it has its own, and runs
   * {@code takeOver}, which it holds weakly, once it is detached.
   */
  static boolean standBy(@Nullable String rules, ClassLoader application, Runnable takeOver) {
    Class<?> bridge = Class.forName(Object.class.getModule(), BRIDGE);
    try {
      return bridge != null
          && (Boolean)
              bridge
                  .getMethod("standBy", String.class, ClassLoader.class, Runnable.class)
                  .invoke(null, rules == null ? "" : rules, application, takeOver);
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException("cannot reach the logcensus agent in this JVM", e);
    }
  }
}
