package dev.logcensus.agent;

import dev.logcensus.agent.bridge.LogcensusBridge;
import dev.logcensus.internal.queries.CensusQueries;
import java.lang.instrument.Instrumentation;
import org.jspecify.annotations.Nullable;

/**
 * Shares the agent's census with the copies of the appender's jar in this JVM, for their Java API
 * and their Micrometer meters. Some were in use before the bridge existed, so they cannot have
 * registered with it, and are found among the loaded classes.
 */
final class ApiClients {
  /** The end of the name only: the start is changed by whoever shades either jar. */
  private static final String CLIENT = ".internal.appender.RunningAgent";

  private ApiClients() {}

  /** Shares these queries. Null makes the clients use their own census again. */
  static void share(@Nullable CensusQueries queries, Instrumentation instrumentation) {
    LogcensusBridge.shareQueries(queries);
    for (Class<?> loaded : instrumentation.getAllLoadedClasses()) {
      if (loaded.getName().endsWith(CLIENT)) {
        try {
          loaded.getMethod("agentChanged").invoke(null);
        } catch (ReflectiveOperationException | RuntimeException | LinkageError unusable) {
          // The copy of an undeployed application may be unable to load its classes.
        }
      }
    }
  }
}
