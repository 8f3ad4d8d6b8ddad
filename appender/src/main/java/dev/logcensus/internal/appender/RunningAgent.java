package dev.logcensus.internal.appender;

import dev.logcensus.internal.lifecycle.Census;
import dev.logcensus.internal.queries.CensusQueries;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import org.jspecify.annotations.Nullable;

/**
 * Lets the appender's jar talk to the agent, if this JVM has one. The two share no class, so calls
 * go by reflection through the bridge class that the agent defines in java.lang.
 */
public final class RunningAgent {
  private static final String BRIDGE = "java.lang.LogcensusBridge";

  private RunningAgent() {}

  /**
   * Returns the census that counts this JVM's logging: the agent's if there is one, or else our
   * own.
   */
  public static CensusQueries activeCensus() {
    Object agents = callBridge("queries", new Class<?>[0]);
    return agents == null ? Census.get().queries() : adapt(agents);
  }

  /**
   * The agent calls this, by name, after each attach and detach. The census's observers then ask
   * for {@link #activeCensus} again.
   */
  public static void agentChanged() {
    Census.get().observers().notifyOfChange();
  }

  /**
   * Returns true if an agent is counting. It then takes these rules unless it has its own, and runs
   * {@code takeOver}, which it holds weakly, once it is detached.
   */
  static boolean standBy(@Nullable String rules, ClassLoader application, Runnable takeOver) {
    Class<?>[] types = {String.class, ClassLoader.class, Runnable.class};
    return callBridge("standBy", types, rules == null ? "" : rules, application, takeOver)
            instanceof Boolean isCounting
        && isCounting;
  }

  /** Null if no agent was ever loaded. */
  private static @Nullable Object callBridge(String method, Class<?>[] types, Object... arguments) {
    Class<?> bridge = Class.forName(Object.class.getModule(), BRIDGE);
    try {
      return bridge == null ? null : bridge.getMethod(method, types).invoke(null, arguments);
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException(
          "cannot reach the logcensus agent in this JVM. Give the agent and the appender the same version.",
          e);
    }
  }

  /** The agent's object implements its own copy of the interface. */
  private static CensusQueries adapt(Object agents) {
    return (CensusQueries)
        Proxy.newProxyInstance(
            CensusQueries.class.getClassLoader(),
            new Class<?>[] {CensusQueries.class},
            (proxy, method, arguments) -> {
              try {
                return agents
                    .getClass()
                    .getMethod(method.getName(), method.getParameterTypes())
                    .invoke(agents, arguments);
              } catch (InvocationTargetException e) {
                throw e.getCause();
              }
            });
  }
}
