package dev.logcensus.cli;

import dev.logcensus.cli.console.CommandFailure;
import dev.logcensus.cli.console.Console;
import dev.logcensus.cli.input.Input;
import dev.logcensus.cli.input.Inputs;
import dev.logcensus.cli.input.Reliance;
import dev.logcensus.internal.text.Printable;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The {@code snapshot} command, which saves the counts of an input to a file. */
@Command(
    name = "snapshot",
    description = {
      "Saves what a JVM has counted, or the counts of a log, to a file.",
      "Prints the file's name. Only its owner can read it."
    },
    footerHeading = Main.EXAMPLES,
    footer = {"  logcensus snapshot 4242 -o before.lcs", "  logcensus snapshot shop-1:9010 -w 5m"})
final class SnapshotCommand implements Runnable {
  @Parameters(index = "0", paramLabel = "TARGET", description = Inputs.ANY_FORM)
  private String target = "";

  @Parameters(index = "1", arity = "0..1", paramLabel = "PATH", description = "The same as -o.")
  private @Nullable String named;

  @Option(
      names = {"-o", "--output"},
      paramLabel = "PATH",
      description = "The file, or a folder for it. Default: this folder.")
  private @Nullable String output;

  @Mixin private WindowOption window = new WindowOption();

  @Mixin private Inputs inputs = new Inputs();
  @Mixin private NextStep next = new NextStep(inputs);

  @Override
  public void run() {
    if (named != null && output != null) {
      throw CommandFailure.usage("name the file once: after the target, or with -o.");
    }
    String place = named != null ? named : output != null ? output : "";
    inputs.rely(Reliance.DECIDES);
    try (Input input = inputs.open(List.of(target))) {
      Path file = SnapshotOutput.save(input.read(window.get()), place);
      Console.print(List.of(Printable.of(file.toString())));
      Console.note(
          "to see later what has changed, run: " + next.command("diff", file.toString(), target));
    }
  }
}
