package dev.logcensus.cli;

import dev.logcensus.cli.console.CommandFailure;
import dev.logcensus.cli.console.Console;
import dev.logcensus.cli.input.Inputs;
import dev.logcensus.cli.layout.LogFormat;
import dev.logcensus.internal.text.Printable;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "tail",
    description = {
      "Prints real events of one statement.",
      "Of log files these are the last ones, as they were written, stack traces included."
    },
    footerHeading = Main.EXAMPLES,
    footer = {
      "  logcensus tail app.log 6f91db33 -n 3",
      "  logcensus tail logs/ 6f91db33 --until 14:30"
    })
final class TailCommand implements Runnable {
  private static final int MOST_EVENTS = 1000;

  @Parameters(
      index = "0",
      paramLabel = "TARGET",
      description = "A log file, a folder of them, or - for the standard input.")
  private String target = "";

  @Parameters(
      index = "1",
      paramLabel = "ID",
      description = "A statement's id, or enough of its first digits.")
  private String id = "";

  @Option(
      names = {"-n", "--limit"},
      paramLabel = "N",
      description = "How many events to print, up to 1000. Default: 10.")
  private int count = 10;

  @Mixin private Inputs inputs = new Inputs();

  @Override
  public void run() {
    CommandFailure.requirePositive("--limit", count);
    if (count > MOST_EVENTS) {
      throw CommandFailure.usage(
          "--limit must be at most %d, not %d".formatted(MOST_EVENTS, count));
    }
    inputs.tail(target).forEach(id, count, TailCommand::print);
  }

  /** Line feeds and tabs stay, so that a stack trace looks like one. Nothing else can act. */
  private static void print(String event) {
    List<String> lines = new ArrayList<>();
    for (String line : LogFormat.withoutControls(event).stripTrailing().split("\r*\n", -1)) {
      lines.add(
          Stream.of(line.split("\t", -1)).map(Printable::of).collect(Collectors.joining("\t")));
    }
    Console.print(lines);
  }
}
