package dev.logcensus.cli;

import dev.logcensus.cli.attach.LocalProcess;
import dev.logcensus.cli.attach.RunningJvms;
import dev.logcensus.cli.console.Console;
import dev.logcensus.cli.view.Durations;
import dev.logcensus.internal.text.TextTable;
import dev.logcensus.internal.text.TextWidth;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import picocli.CommandLine.Command;

/** The {@code ps} command, which lists the JVMs on this machine without attaching to them. */
@Command(
    name = "ps",
    description = {
      "Lists the JVMs on this machine.",
      "Touches none of them, and shows no arguments, which may be secret."
    },
    footerHeading = Main.EXAMPLES,
    footer = {"  logcensus ps", "  sudo logcensus ps              those of every user"})
final class PsCommand implements Runnable {
  @Override
  public void run() {
    List<RunningJvms.Entry> jvms = RunningJvms.list();
    TextTable table = new TextTable(2, "PID", "UP", "USER", "COUNTING", "MAIN");
    for (RunningJvms.Entry jvm : jvms) {
      long pid = jvm.process().pid();
      table.add(
          Long.toString(pid),
          jvm.process().info().startInstant().map(PsCommand::since).orElse("?"),
          jvm.user().isEmpty() ? "?" : jvm.user(),
          !LocalProcess.VISIBLE ? "?" : new LocalProcess(pid).censuses() > 0 ? "yes" : "no",
          jvm.main().isEmpty() ? "?" : jvm.main());
    }
    int width = Console.screen().columns();
    Console.print(table.lines().stream().map(line -> TextWidth.cut(line, width)).toList());
    if (jvms.isEmpty()) {
      Console.note(
          "no JVM found. For one in a container, run this on the host, inside the container, or in one made by kubectl debug --target.");
    } else {
      String pid = jvms.size() == 1 ? Long.toString(jvms.get(0).process().pid()) : "PID";
      Console.print(
          List.of(
              "",
              NextStep.line(
                  "logcensus top " + pid, "what it logs most; starts counting if need be")));
    }
  }

  private static String since(Instant start) {
    return Durations.brief(Duration.between(start, Instant.now()).toSeconds());
  }
}
