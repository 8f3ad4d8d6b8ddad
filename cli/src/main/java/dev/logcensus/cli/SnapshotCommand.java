package dev.logcensus.cli;

import dev.logcensus.cli.console.Console;
import dev.logcensus.cli.input.Input;
import dev.logcensus.cli.input.Inputs;
import dev.logcensus.report.Printable;
import dev.logcensus.summary.Window;
import java.nio.file.Path;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "snapshot",
    description = {
      "Saves what a JVM has counted to a file.",
      "Prints the file's name. Only its owner can read it."
    },
    footerHeading = Main.EXAMPLES,
    footer = {"  logcensus snapshot 4242 -o before.lcs", "  logcensus snapshot shop-1:9010 -w 5m"})
final class SnapshotCommand implements Runnable {
  @Parameters(paramLabel = "TARGET", description = "The JVM: " + Inputs.JVM_FORMS + ".")
  private String target = "";

  @Option(
      names = {"-o", "--output"},
      paramLabel = "PATH",
      description = "The file, or a folder for it. Default: this folder.")
  private Path output = Path.of("");

  @Option(
      names = {"-w", "--window"},
      paramLabel = "WINDOW",
      description = "1m, 5m, 1h or all. Default: all.")
  private Window window = Window.ALL;

  @Mixin private Inputs inputs = new Inputs();

  @Override
  public void run() {
    try (Input input = inputs.open(target)) {
      Path file = SnapshotOutput.save(input.read(window), output);
      Console.print(List.of(Printable.of(file.toString())));
    }
  }
}
