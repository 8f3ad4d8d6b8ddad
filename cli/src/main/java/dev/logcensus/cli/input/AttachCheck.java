package dev.logcensus.cli.input;

import com.sun.tools.attach.VirtualMachine;
import dev.logcensus.cli.console.CommandFailure;
import java.util.HashMap;
import java.util.Map;

/**
 * Decides whether a process may be attached to. Attaching begins with SIGQUIT, which ends most
 * programs, and makes a JVM that has attach disabled print a thread dump.
 */
public final class AttachCheck {
  static final String WITHOUT_ATTACH =
      "start it with -javaagent:logcensus-agent.jar and a JMX port, and give host:port.";

  private static final String ROOT = "0";

  private AttachCheck() {}

  /** Returns the command lines of the JVMs that announce themselves, by pid. Reads files only. */
  public static Map<Long, String> announced() {
    requireAttachApi();
    Map<Long, String> commands = new HashMap<>();
    VirtualMachine.list().forEach(jvm -> commands.put(Long.valueOf(jvm.id()), jvm.displayName()));
    // A JVM that was killed leaves its announcement behind, and any program may get its pid.
    commands.keySet().removeIf(pid -> new LocalProcess(pid).isKnownToBeNoJvm());
    return commands;
  }

  static void require(LocalProcess process) {
    requireAttachApi();
    long pid = process.pid();
    if (pid < 1 || pid > Integer.MAX_VALUE || ProcessHandle.of(pid).isEmpty()) {
      throw CommandFailure.input(
          "no process has the pid %s. To see the JVMs, run: logcensus ps".formatted(pid));
    }
    if (LocalProcess.VISIBLE) {
      requireOwnJvm(process);
      requireListening(process);
    } else if (!announced().containsKey(pid)) {
      throw CommandFailure.input(
          "process %s is not a JVM of yours that allows attaching. To see those, run: logcensus ps"
              .formatted(pid));
    }
  }

  static CommandFailure disabled(long pid) {
    return CommandFailure.input(
        "JVM %s runs with -XX:+DisableAttachMechanism. Restart it without that flag, or %s"
            .formatted(pid, WITHOUT_ATTACH));
  }

  private static void requireAttachApi() {
    if (ModuleLayer.boot().findModule("jdk.attach").isEmpty()) {
      throw CommandFailure.input(
          "this Java runtime (%s) lacks the module jdk.attach, which finds and reaches local JVMs. Run logcensus with a full JDK (set JAVA_HOME), or give host:port."
              .formatted(System.getProperty("java.home")));
    }
  }

  private static void requireOwnJvm(LocalProcess process) {
    long pid = process.pid();
    String group = process.status("Tgid").get(0);
    if (!group.isEmpty() && !group.equals(Long.toString(pid))) {
      throw CommandFailure.input(
          "%s is a thread of process %s. Give that pid.".formatted(pid, group));
    }
    String self = LocalProcess.SELF.effectiveUid();
    if (!self.equals(ROOT) && !self.equals(process.effectiveUid())) {
      String user =
          ProcessHandle.of(pid)
              .flatMap(handle -> handle.info().user())
              .orElse("'#" + process.effectiveUid() + "'");
      throw CommandFailure.input(
          "process %s belongs to another user, and a JVM only lets its own user attach. Run: sudo -u %s logcensus ..."
              .formatted(pid, user));
    }
    if (!process.hasJvmLoaded() && !announced().containsKey(pid)) {
      throw CommandFailure.input(
          "process %s (%s) is not a JVM, and was left alone. To see the JVMs, run: logcensus ps"
              .formatted(pid, String.join(" ", process.status("Name"))));
    }
  }

  private static void requireListening(LocalProcess process) {
    long pid = process.pid();
    if (process.status("State").get(0).equalsIgnoreCase("T")) {
      throw CommandFailure.input(
          "JVM %s is stopped. Resume it with: kill -CONT %s".formatted(pid, pid));
    }
    // Such a JVM is the only kind that does not remove a socket left by a killed JVM with its pid.
    if (process.hasFlag("DisableAttachMechanism")) {
      throw disabled(pid);
    }
    if (!process.hasAttachSocket() && !process.catchesQuit()) {
      throw CommandFailure.input(
          "JVM %s does not handle the attach signal, which could end it: it is still starting, or runs with -Xrs and has lost its socket in /tmp. Try again, restart it without -Xrs, or %s"
              .formatted(pid, WITHOUT_ATTACH));
    }
  }
}
