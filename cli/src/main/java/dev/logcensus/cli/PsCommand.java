package dev.logcensus.cli;

import dev.logcensus.cli.console.Console;
import dev.logcensus.cli.input.AttachCheck;
import dev.logcensus.cli.input.LocalProcess;
import dev.logcensus.cli.view.Durations;
import dev.logcensus.internal.text.TextTable;
import dev.logcensus.internal.text.TextWidth;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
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
    Map<Long, String> commands = AttachCheck.announced();
    List<ProcessHandle> jvms =
        ProcessHandle.allProcesses()
            .filter(process -> !process.equals(ProcessHandle.current()))
            .filter(process -> commands.containsKey(process.pid()) || runsJava(process))
            .sorted(Comparator.comparingLong(ProcessHandle::pid))
            .toList();
    TextTable table = new TextTable(2, "PID", "UP", "USER", "COUNTING", "MAIN");
    for (ProcessHandle jvm : jvms) {
      ProcessHandle.Info info = jvm.info();
      table.add(
          Long.toString(jvm.pid()),
          info.startInstant().map(PsCommand::since).orElse("?"),
          info.user().orElse("?"),
          !LocalProcess.VISIBLE ? "?" : new LocalProcess(jvm.pid()).censuses() > 0 ? "yes" : "no",
          main(commands.getOrDefault(jvm.pid(), "")));
    }
    int width = Console.screen().columns();
    Console.print(table.lines().stream().map(line -> TextWidth.cut(line, width)).toList());
    if (jvms.isEmpty()) {
      Console.note("no JVM found. Run this as the JVM's user, and inside its container.");
    } else {
      String pid = jvms.size() == 1 ? Long.toString(jvms.get(0).pid()) : "PID";
      Console.print(
          List.of(
              "",
              NextStep.line(
                  "logcensus top " + pid, "what it logs most; starts counting if need be")));
    }
  }

  /** A JVM with attach or its performance counters switched off does not announce itself. */
  private static boolean runsJava(ProcessHandle process) {
    return process.info().command().filter(path -> path.endsWith("/java")).isPresent();
  }

  /**
   * Returns the class, or the jar without its folder. All after the first space may be an argument.
   */
  private static String main(String command) {
    String main = command.replaceFirst("(?s)\\s.*", "").replaceFirst(".*[/\\\\]", "");
    return main.isEmpty() ? "?" : main;
  }

  private static String since(Instant start) {
    return Durations.brief(Duration.between(start, Instant.now()).toSeconds());
  }
}
