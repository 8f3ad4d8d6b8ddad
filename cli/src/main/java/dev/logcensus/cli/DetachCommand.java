package dev.logcensus.cli;

import dev.logcensus.cli.attach.LocalJvm;
import dev.logcensus.cli.console.CallTimeout;
import dev.logcensus.cli.console.Console;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

/** The {@code detach} command, which removes the agent from a local JVM. */
@Command(
    name = "detach",
    description = {
      "Removes the agent from a JVM on this machine.",
      "Its instrumentation, threads and MBeans go. An appender stays."
    },
    footerHeading = Main.EXAMPLES,
    footer = "  logcensus detach 4242")
final class DetachCommand implements Runnable {
  @Parameters(paramLabel = "PID", description = "The JVM.")
  private String pid = "";

  @Mixin private CallTimeout timeout = new CallTimeout();

  @Override
  public void run() {
    LocalJvm jvm = new LocalJvm(pid, timeout);
    Console.print(
        jvm.stopAgent()
            ? "Detached the agent from JVM " + pid + ".\n"
            : "No agent is active in JVM " + pid + ", so nothing was changed.\n");
  }
}
