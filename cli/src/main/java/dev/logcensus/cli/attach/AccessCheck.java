package dev.logcensus.cli.attach;

import dev.logcensus.cli.console.CommandFailure;

/** Decides whether a pid is a JVM whose files this command can share. */
final class AccessCheck {
  static final String ROOT = "0";

  private AccessCheck() {}

  static void require(LocalProcess process) {
    long pid = process.pid();
    if (pid < 1 || pid > Integer.MAX_VALUE || !process.isAlive()) {
      throw CommandFailure.input(
          "no process has the pid %s. To see the JVMs, run: logcensus ps".formatted(pid));
    }
    if (LocalProcess.VISIBLE) {
      requireReachable(process);
      requireRunningJvm(process);
    } else if (!JdkAttach.announced().containsKey(pid)) {
      throw CommandFailure.input(
          "process %s is not a JVM of yours that allows attaching. To see those, run: logcensus ps"
              .formatted(pid));
    }
  }

  /** Returns the remedy for a command that lacks the rights to act for the JVM's user. */
  static String asItsUser(LocalProcess process) {
    return "Run as its user and group: setpriv --reuid %1$s --regid %2$s --clear-groups logcensus ..., or give a debug container runAsUser: %1$s and runAsGroup: %2$s."
        .formatted(process.uid(), process.gid());
  }

  private static void requireReachable(LocalProcess process) {
    long pid = process.pid();
    String self = LocalProcess.SELF.uid();
    if (!self.equals(ROOT) && !self.equals(process.uid())) {
      String user =
          ProcessHandle.of(pid)
              .flatMap(handle -> handle.info().user())
              .orElse("'#" + process.uid() + "'");
      throw CommandFailure.input(
          "process %s belongs to another user, and a JVM only answers its own user and root. Run: sudo -u %s logcensus ..., or give a debug container runAsUser: %s and runAsGroup: %s."
              .formatted(pid, user, process.uid(), process.gid()));
    }
    if (!new ProcessFiles(process).areReachable()) {
      boolean isAlike = self.equals(process.uid()) && LocalProcess.SELF.gid().equals(process.gid());
      throw CommandFailure.input(
          "process %1$s has files of its own, and Linux does not let this command see them in /proc/%1$s/root. That takes the capability SYS_PTRACE, which kubectl debug gives with --profile=general. %2$s"
              .formatted(
                  pid,
                  isAlike
                      ? "Or run logcensus in the process's own container."
                      : "Or do without it. " + asItsUser(process)));
    }
  }

  private static void requireRunningJvm(LocalProcess process) {
    long pid = process.pid();
    String group = process.status("Tgid").get(0);
    if (!group.isEmpty() && !group.equals(Long.toString(pid))) {
      throw CommandFailure.input(
          "%s is a thread of process %s. Give that pid.".formatted(pid, group));
    }
    if (!process.isJvm()) {
      throw CommandFailure.input(
          "process %s (%s) is not a JVM, and was left alone. To see the JVMs, run: logcensus ps"
              .formatted(pid, String.join(" ", process.status("Name"))));
    }
    if (process.status("State").get(0).equalsIgnoreCase("T")) {
      throw CommandFailure.input(
          "JVM %s is stopped. Resume it with: kill -CONT %s".formatted(pid, pid));
    }
  }
}
