package dev.logcensus.cli.attach;

import dev.logcensus.cli.console.CommandFailure;

/**
 * Decides whether a JVM on Linux may be attached to. Attaching begins with SIGQUIT. That ends a JVM
 * which does not handle it, and one that cannot open its attach socket prints a thread dump.
 */
final class SignalCheck {
  static final String WITHOUT_ATTACH = "start it with -javaagent:logcensus-agent.jar.";

  private static final int SIGQUIT_BIT = 1 << 2;

  private SignalCheck() {}

  /** Fails unless it is a JVM that can take the agent, and would take it from this command. */
  static void requireAttachable(LocalProcess process) {
    long pid = process.pid();
    if (process.hasMapped("/lib/rt.jar")) {
      throw CommandFailure.input(
          "JVM %s is Java 8 or older, and was left as it is. The agent needs Java 11. Rank its log file instead: logcensus top app.log --classpath app.jar"
              .formatted(pid));
    }
    if (process.hasMapped("/libj9vm")) {
      throw CommandFailure.input(
          "JVM %s is OpenJ9, and logcensus can only attach to HotSpot. Instead, %s"
              .formatted(pid, WITHOUT_ATTACH));
    }
    if (!isRootForIt(process)
        && !(LocalProcess.SELF.uid().equals(process.uid())
            && LocalProcess.SELF.gid().equals(process.gid()))) {
      throw CommandFailure.input(
          LocalProcess.SELF.uid().equals(AccessCheck.ROOT)
              ? "JVM %s has users of its own, and would not take this command for root. %s"
                  .formatted(
                      pid,
                      process.read("uid_map").lines().anyMatch(line -> line.matches(" *0 .*"))
                          ? "Run: nsenter --user --target " + pid + " logcensus ..."
                          : AccessCheck.asItsUser(process))
              : "JVM %s runs in the group %s, and only lets that group attach. %s"
                  .formatted(pid, process.gid(), AccessCheck.asItsUser(process)));
    }
  }

  /** Fails unless the signal will make it open its socket. */
  static void requireSafeToSignal(LocalProcess process) {
    long pid = process.pid();
    boolean isDisabled =
        new JvmOptions(process)
            .disablesAttach()
            .orElseThrow(
                () ->
                    CommandFailure.input(
                        "cannot see whether JVM %s allows attaching, since %s"
                            .formatted(
                                pid,
                                process.isOpenToUs()
                                    ? "a file of its options is gone or unreadable, and it writes no hsperfdata file. Put that file back, or "
                                        + WITHOUT_ATTACH
                                    : "its environment is hidden from this command. "
                                        + AccessCheck.asItsUser(process))));
    if (isDisabled) {
      throw CommandFailure.input(
          "JVM %s runs with -XX:+DisableAttachMechanism. Restart it without that flag, or %s"
              .formatted(pid, WITHOUT_ATTACH));
    }
    if (!handlesQuit(process)) {
      throw CommandFailure.input(
          "JVM %s does not handle the attach signal, which could end it: it is still starting, or runs with -Xrs and has lost its socket in /tmp. Try again, restart it without -Xrs, or %s"
              .formatted(pid, WITHOUT_ATTACH));
    }
  }

  /** JDK 17 catches the signal a little before it has started the thread that acts on it. */
  private static boolean handlesQuit(LocalProcess process) {
    String mask = process.status("SigCgt").get(0);
    return !mask.isEmpty()
        && (Character.digit(mask.charAt(mask.length() - 1), 16) & SIGQUIT_BIT) != 0
        && process.threadNames().stream().anyMatch(name -> name.startsWith("Signal "));
  }

  /** In a user namespace of its own, root is the user whom its first id stands for. */
  private static boolean isRootForIt(LocalProcess process) {
    String self = LocalProcess.SELF.uid();
    String theirs = process.namespace("user");
    boolean hasOurUsers = theirs.isEmpty() || theirs.equals(LocalProcess.SELF.namespace("user"));
    return hasOurUsers
        ? self.equals(AccessCheck.ROOT)
        : process.read("uid_map").lines().anyMatch(line -> line.matches(" *0 +" + self + " .*"));
  }
}
