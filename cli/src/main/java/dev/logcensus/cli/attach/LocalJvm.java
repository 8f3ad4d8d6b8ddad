package dev.logcensus.cli.attach;

import dev.logcensus.cli.console.CallTimeout;
import dev.logcensus.cli.console.CommandFailure;
import dev.logcensus.internal.exchange.Reply;
import dev.logcensus.internal.exchange.Request;
import java.io.IOException;
import java.io.StringReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Properties;
import java.util.concurrent.Callable;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/** A JVM on this machine, in which the agent can be started and stopped. */
public final class LocalJvm {
  private static final String AGENT_STATE = "logcensus.agent";

  private final LocalProcess process;
  private final CallTimeout timeout;

  /** Fails unless this is the pid of a JVM that the command can reach. */
  public LocalJvm(String pid, CallTimeout timeout) {
    if (!LocalProcess.isPid(pid)) {
      throw CommandFailure.usage("this needs the pid of a JVM on this machine. Run: logcensus ps");
    }
    this.process = new LocalProcess(Long.parseLong(pid));
    this.timeout = timeout;
    AccessCheck.require(process);
  }

  public String name() {
    return "JVM " + process.pid();
  }

  /** Returns the reply of each of its censuses. This neither signals it nor attaches. */
  public List<Reply> ask(Request request) {
    return new RequestFile(process, timeout).ask(request);
  }

  /** Fails if it can be seen from outside that the JVM would not take the agent. */
  public void requireAttachable() {
    if (LocalProcess.VISIBLE) {
      SignalCheck.requireAttachable(process);
    }
  }

  /** Returns false if the agent found that a census runs already. */
  public boolean startAgent(@Nullable Path rules) {
    String options = rules == null ? "" : "rules=" + asItSees(rules);
    String state =
        withAgentJar(
            (channel, jar) -> {
              Optional<String> shortage =
                  call("cannot read the memory use of", () -> JvmMemory.of(channel))
                      .shortage(JvmMemory.AGENT);
              if (shortage.isPresent()) {
                throw CommandFailure.input(
                    "%s could run out of memory, and was left as it is: %s."
                        .formatted(name(), shortage.get()));
              }
              return load(channel, jar, options);
            });
    if (!state.equals("active") && !state.equals("redundant")) {
      throw CommandFailure.input(
          "the agent did not start in %s, which runs on without it: %s".formatted(name(), state));
    }
    return state.equals("active");
  }

  /** Removes the agent. Returns false if none was active. */
  public boolean stopAgent() {
    if (LocalProcess.VISIBLE && process.censuses() == 0) {
      return false;
    }
    // After a failed second attach, the first one may still be counting.
    String state =
        withAgentJar(
            (channel, jar) ->
                agentState(channel).matches("(?s)active|failed.*")
                    ? load(channel, jar, "detach")
                    : "");
    if (!state.isEmpty() && !state.equals("detached")) {
      throw CommandFailure.input("the agent in %s did not detach: %s".formatted(name(), state));
    }
    return !state.isEmpty();
  }

  /** The jar is put in place first, so that a JVM with no room for it is not signalled. */
  private String withAgentJar(BiFunction<AttachChannel, String, String> use) {
    requireAttachable();
    try (SharedFile jar = AgentJar.extractFor(process)) {
      return use.apply(
          LocalProcess.VISIBLE ? AttachSocket.open(process, timeout) : new JdkAttach(process.pid()),
          jar.pathInJvm());
    } catch (IOException e) {
      throw SharedFile.unusableFolder(process, CommandFailure.reason(e));
    }
  }

  /** The JVM reads the rules itself, again and again, so they must be among its own files. */
  private Path asItSees(Path rules) {
    Path ours = rules.toAbsolutePath();
    Path root = process.file("root");
    Path theirs = ours.startsWith(root) ? Path.of("/").resolve(root.relativize(ours)) : ours;
    try {
      if (Files.isSameFile(ours, new ProcessFiles(process).find(theirs))) {
        return theirs;
      }
    } catch (IOException notThere) {
      // The same as another file of that name.
    }
    throw CommandFailure.input(
        "%s has files of its own, and cannot see %s. Copy it to %s, and give that copy as --rules."
            .formatted(name(), rules, root.resolve("tmp")));
  }

  private String load(AttachChannel channel, String jar, String options) {
    timeout.await(
        name(),
        () -> {
          channel.loadAgent(jar, options);
          return true;
        },
        this::notLoaded);
    return agentState(channel);
  }

  private String agentState(AttachChannel channel) {
    return call(
        "cannot read the properties of",
        () -> {
          Properties properties = new Properties();
          properties.load(new StringReader(channel.diagnose("VM.system_properties")));
          return properties.getProperty(AGENT_STATE, "see its standard error");
        });
  }

  private <T> T call(String failing, Callable<T> call) {
    return timeout.await(
        name(),
        call,
        thrown ->
            CommandFailure.input(
                "%s %s: %s".formatted(failing, name(), CommandFailure.reason(thrown))));
  }

  private CommandFailure notLoaded(Throwable thrown) {
    String reason = CommandFailure.reason(thrown).replaceAll("\\s+", " ");
    return CommandFailure.input(
        reason.contains("EnableDynamicAgentLoading")
            ? "%s does not allow agents to be loaded while it runs. Restart it with -XX:+EnableDynamicAgentLoading, or with -javaagent:logcensus-agent.jar."
                .formatted(name())
            : reason.contains("instrument")
                ? "the runtime of %s lacks the module java.instrument, which every agent needs. Add it with --add-modules, to jlink or to java, or use an appender."
                    .formatted(name())
                : "%s did not load the agent: %s. Its standard error may say more."
                    .formatted(name(), reason));
  }
}
