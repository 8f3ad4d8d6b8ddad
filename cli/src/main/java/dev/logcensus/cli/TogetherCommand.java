package dev.logcensus.cli;

import dev.logcensus.report.Together;
import dev.logcensus.summary.Window;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "together",
    description = "Lists the sets of statements that occur in the same request.",
    footerHeading = Main.EXAMPLES,
    footer = {"  logcensus together 4242"})
final class TogetherCommand implements Runnable {
  @Mixin private Question question = new Question();

  @Option(
      names = {"-n", "--limit"},
      paramLabel = "N",
      description = "The most sets to list. Default: 5.")
  private int limit = 5;

  @Override
  public void run() {
    question.ask(Window.ALL, (label, snapshot) -> Together.of(snapshot.summary(), limit));
  }
}
