package dev.logcensus.cli.attach;

import dev.logcensus.cli.console.CommandFailure;
import dev.logcensus.cli.console.ExitCode;
import java.io.IOException;
import java.io.InputStream;

/** Extracts the agent's jar, which is embedded in the command line's, so that a JVM can load it. */
final class AgentJar {
  private AgentJar() {}

  /**
   * A JVM adds each agent's jar to its class path and never closes it, unless it has that path
   * already. So every attach to one process uses the same name, if that is free.
   */
  static SharedFile extractFor(LocalProcess target) throws IOException {
    try (InputStream agent = AgentJar.class.getResourceAsStream("/logcensus-agent.jar")) {
      if (agent == null) {
        throw new CommandFailure(
            ExitCode.INTERNAL, "this jar lacks the agent. Build it with: mvn package");
      }
      SharedFile jar = SharedFile.create(target, agent);
      boolean unused = jar.rename("logcensus-agent-pid" + target.ownPid() + ".jar");
      return jar;
    }
  }
}
