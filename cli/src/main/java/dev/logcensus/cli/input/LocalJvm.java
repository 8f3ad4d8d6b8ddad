package dev.logcensus.cli.input;

import com.sun.tools.attach.VirtualMachine;
import dev.logcensus.cli.console.CommandFailure;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.concurrent.Callable;
import javax.management.remote.JMXServiceURL;
import org.jspecify.annotations.Nullable;

/**
 * Connects to a JVM on this machine through the attach API, and loads or removes the agent there.
 */
public final class LocalJvm implements AutoCloseable {
  private static final int OLDEST_JAVA = 17;
  private static final String AGENT_STATE = "logcensus.agent";

  private final LocalProcess process;
  private final String name;
  private final CallTimeout timeout;
  private final VirtualMachine machine;

  private LocalJvm(LocalProcess process, CallTimeout timeout) {
    this.process = process;
    this.name = "JVM " + process.pid();
    this.timeout = timeout;
    // Less than our own limit, so that the JDK gets to remove its trigger file.
    System.setProperty(
        "sun.tools.attach.attachTimeout", Long.toString(timeout.limit().toMillis() * 2 / 3));
    this.machine =
        timeout.await(
            name, () -> VirtualMachine.attach(Long.toString(process.pid())), this::refused);
  }

  public static LocalJvm attach(String pid, CallTimeout timeout) {
    if (!LocalProcess.isPid(pid)) {
      throw CommandFailure.usage("this needs the pid of a JVM on this machine. Run: logcensus ps");
    }
    LocalProcess process = new LocalProcess(Long.parseLong(pid));
    AttachCheck.require(process);
    return new LocalJvm(process, timeout);
  }

  /** Removes the agent. Returns false if none was active. */
  public boolean stopAgent() {
    if (!mayHaveAgent()) {
      return false;
    }
    String state = load("detach");
    if (!state.equals("detached")) {
      throw CommandFailure.input("the agent in %s did not detach: %s".formatted(name, state));
    }
    return true;
  }

  @Override
  public void close() {
    call(
        "cannot let go of",
        () -> {
          machine.detach();
          return true;
        });
  }

  /** Fails unless the JVM has room for the agent, or is known to run a census already. */
  void requireRoomForAgent() {
    // Only Linux tells without a connection. Elsewhere the check waits for startAgent.
    if (LocalProcess.VISIBLE && process.censuses() == 0) {
      requireRoom(JvmMemory.AGENT);
    }
  }

  /** Connects as JConsole does, through the JVM's local management agent. */
  JvmInput connect() {
    requireRoom(new JvmMemory.MemoryNeed(0, 0));
    Properties properties = properties();
    requireNewEnough(properties.getProperty("java.specification.version", ""));
    requireSameNetwork();
    LoopbackSockets.reroute(properties.getProperty("java.rmi.server.hostname", ""));
    String address =
        timeout.await(
            name,
            machine::startLocalManagementAgent,
            thrown ->
                CommandFailure.input(
                    "cannot start the local management agent of %s: %s. Its runtime needs the module jdk.management.agent."
                        .formatted(name, CommandFailure.reason(thrown))));
    JvmInput jvm =
        new JvmInput(
            name,
            call(
                "cannot connect to",
                () -> Connectors.connect(new JMXServiceURL(address), Map.of())),
            timeout);
    jvm.ifDeniedUse(request -> askAgent(process, timeout, request));
    if (LocalProcess.VISIBLE) {
      // A busy JVM may take seconds to register them, and an answer without one would be wrong.
      jvm.awaitCensuses(process::censuses, timeout.limit());
    } else {
      CallTimeout.pause(JvmInput.REGISTRATION);
    }
    return jvm;
  }

  /** Returns false if the agent found that a census runs already. */
  boolean startAgent(@Nullable Path rules) {
    if (!LocalProcess.VISIBLE) {
      requireRoom(JvmMemory.AGENT);
    }
    String state = load(rules == null ? "" : "rules=" + rules.toAbsolutePath());
    if (!state.equals("active") && !state.equals("redundant")) {
      throw CommandFailure.input(
          "the agent did not start in %s, which runs on without it: %s".formatted(name, state));
    }
    return state.equals("active");
  }

  private void requireRoom(JvmMemory.MemoryNeed need) {
    JvmMemory memory = call("cannot read the memory use of", () -> JvmMemory.of(machine));
    Optional<String> shortage = memory.shortage(need.plus(JvmMemory.MANAGEMENT));
    // Asking whether the management agent runs takes a little memory itself.
    if (shortage.isPresent()
        && (memory.shortage(need.plus(JvmMemory.LEAST)).isPresent() || !isManaged())) {
      throw CommandFailure.input(
          "%s could run out of memory, and was left as it is: %s.".formatted(name, shortage.get()));
    }
  }

  private boolean isManaged() {
    return call("cannot read the properties of", machine::getAgentProperties)
        .containsKey("com.sun.management.jmxremote.localConnectorAddress");
  }

  /** Asks without JMX: the agent writes its answer to a file. Each request attaches anew. */
  private static byte[] askAgent(LocalProcess process, CallTimeout timeout, String request) {
    try (LocalJvm jvm = attach(Long.toString(process.pid()), timeout);
        SharedFile answer =
            SharedFile.create(
                process,
                "logcensus-answer-" + LocalProcess.SELF.pid(),
                InputStream.nullInputStream())) {
      if (!jvm.mayHaveAgent()
          || !jvm.load(request + "," + answer.pathInTarget()).equals("active")) {
        throw CommandFailure.input(
            "a guard on the MBean server of %s denies access, and no agent there could answer instead. Allow the domain logcensus in that guard, or read the census's snapshot files."
                .formatted(jvm.name));
      }
      return answer.read();
    } catch (IOException e) {
      throw CommandFailure.input(
          "cannot use the temporary folder of JVM %s: %s".formatted(process.pid(), e));
    }
  }

  /** After a failed second attach, the first one may still be counting. */
  private boolean mayHaveAgent() {
    return agentState().matches("(?s)active|failed.*");
  }

  private String load(String options) {
    try (SharedFile jar = AgentJar.extractFor(process)) {
      timeout.await(
          name,
          () -> {
            machine.loadAgent(jar.pathInTarget(), options);
            return true;
          },
          this::notLoaded);
    } catch (IOException e) {
      throw CommandFailure.input(
          "cannot write the agent to the temporary folder of %s: %s. Make room there, or %s"
              .formatted(name, e, AttachCheck.WITHOUT_ATTACH));
    }
    return agentState();
  }

  private String agentState() {
    return properties().getProperty(AGENT_STATE, "see its standard error");
  }

  private Properties properties() {
    return call("cannot read the properties of", machine::getSystemProperties);
  }

  private void requireNewEnough(String version) {
    String feature = version.replaceFirst("^1\\.", "");
    if (feature.matches("\\d{1,4}") && Integer.parseInt(feature) < OLDEST_JAVA) {
      throw CommandFailure.input(
          "%s is Java %s, and was left as it is. Run the application on Java %s or later to count its logging."
              .formatted(name, feature, OLDEST_JAVA));
    }
  }

  private void requireSameNetwork() {
    String theirs = process.networkNamespace();
    if (!theirs.isEmpty() && !theirs.equals(LocalProcess.SELF.networkNamespace())) {
      throw CommandFailure.input(
          "%s has a network of its own, as in a container. Run logcensus inside it, or: nsenter --net --target %s logcensus ..."
              .formatted(name, process.pid()));
    }
  }

  private <T> T call(String failing, Callable<T> call) {
    return timeout.await(
        name,
        call,
        thrown ->
            CommandFailure.input(
                "%s %s: %s".formatted(failing, name, CommandFailure.reason(thrown))));
  }

  private CommandFailure refused(Throwable thrown) {
    String reason = CommandFailure.reason(thrown);
    return reason.contains("does not support the attach mechanism")
        ? AttachCheck.disabled(process.pid())
        : CommandFailure.input(
            "cannot attach to %s: %s. Run logcensus as its user and group, in its container, or %s"
                .formatted(name, reason, AttachCheck.WITHOUT_ATTACH));
  }

  private CommandFailure notLoaded(Throwable thrown) {
    String reason = CommandFailure.reason(thrown);
    return CommandFailure.input(
        reason.contains("EnableDynamicAgentLoading")
            ? "%s does not allow agents to be loaded while it runs. Restart it with -XX:+EnableDynamicAgentLoading, or with -javaagent:logcensus-agent.jar."
                .formatted(name)
            : "%s did not load the agent: %s. Its runtime needs the module java.instrument; its standard error may say more."
                .formatted(name, reason));
  }
}
