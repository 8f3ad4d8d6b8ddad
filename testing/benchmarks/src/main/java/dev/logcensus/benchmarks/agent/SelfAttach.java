package dev.logcensus.benchmarks.agent;

import com.sun.tools.attach.AgentInitializationException;
import com.sun.tools.attach.AgentLoadException;
import com.sun.tools.attach.AttachNotSupportedException;
import com.sun.tools.attach.VirtualMachine;
import dev.logcensus.agent.launch.Agent;
import dev.logcensus.testkit.Child;
import java.io.IOException;
import java.nio.file.Path;

/**
 * Attaches the agent to a benchmark's own JVM. JMH gives all forks the same options, so {@code
 * -javaagent} cannot be used for just some of them.
 */
final class SelfAttach {
  static final String ALLOW = "-Djdk.attach.allowAttachSelf";
  static final Path JAR = Child.locationOf(Agent.class);

  private SelfAttach() {}

  /**
   * Attaches if {@code counting} is {@code agent}, and returns the way of counting that the caller
   * must still set up.
   */
  static String ifWanted(String counting, String rules) throws IOException {
    if (!counting.equals("agent")) {
      return counting;
    }
    try {
      VirtualMachine self = VirtualMachine.attach(Long.toString(ProcessHandle.current().pid()));
      self.loadAgent(JAR.toString(), "rules=" + rules);
      self.detach();
    } catch (AttachNotSupportedException | AgentLoadException | AgentInitializationException e) {
      throw new IOException(e);
    }
    String state = System.getProperty("logcensus.agent");
    if (!"active".equals(state)) {
      throw new IOException("the agent is " + state);
    }
    return "none";
  }
}
