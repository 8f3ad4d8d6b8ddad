package dev.logcensus.cli;

import dev.logcensus.cli.console.CommandFailure;
import dev.logcensus.cli.console.Console;
import dev.logcensus.cli.input.Inputs;
import dev.logcensus.cli.layout.Chars;
import dev.logcensus.internal.text.Printable;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The {@code tail} command, which prints real events of one statement. */
@Command(
    name = "tail",
    description = {
      "Prints real events of one statement.",
      "Of a running JVM these are the next ones, as its layout or encoder makes them.",
      "Masking done later, in an output stream or a replaced System.out, is not applied.",
      "Of log files these are the last ones, as they were written, stack traces included."
    },
    footerHeading = Main.EXAMPLES,
    footer = {
      "  logcensus tail 4242 6f91db33",
      "  logcensus tail app.log 6f91db33 -n 3",
      "  logcensus tail logs/ 6f91db33 --until 14:30"
    })
final class TailCommand implements Runnable {
  private static final int MOST_EVENTS = 1000;

  @Parameters(
      index = "0",
      paramLabel = "TARGET",
      description =
          "A log file, a folder of them, - for the standard input, "
              + Inputs.CONTROLLED_JVM_FORMS
              + ".")
  private String target = "";

  @Parameters(
      index = "1",
      paramLabel = "ID",
      description = "A statement's id, or enough of its first digits.")
  private String id = "";

  @Option(
      names = {"-n", "--limit"},
      paramLabel = "N",
      description = "How many events to print, up to 1000. Default: 3 of a JVM, 10 of files.")
  private @Nullable Integer limit;

  @Option(
      names = "--wait",
      paramLabel = "SECONDS",
      description = "Of a running JVM: how long to wait for the events. Default: 30.")
  private Duration wait = Duration.ofSeconds(30);

  @Mixin private Inputs inputs = new Inputs();

  @Override
  public void run() {
    int count = limit != null ? limit : Inputs.isPath(target) ? 10 : 3;
    CommandFailure.requirePositive("--limit", count);
    if (count > MOST_EVENTS) {
      throw CommandFailure.usage(
          "--limit must be at most %d, not %d".formatted(MOST_EVENTS, count));
    }
    inputs.tail(target, wait).forEach(id, count, TailCommand::print);
  }

  /** Line feeds and tabs stay, so that a stack trace looks like one. Nothing else can act. */
  private static void print(String event) {
    List<String> lines = new ArrayList<>();
    for (String line : Chars.withoutControls(event).stripTrailing().split("\r*\n", -1)) {
      lines.add(
          Stream.of(line.split("\t", -1)).map(Printable::of).collect(Collectors.joining("\t")));
    }
    Console.print(lines);
  }
}
