package dev.logcensus.cli;

import dev.logcensus.internal.report.Overview;
import dev.logcensus.internal.summary.Window;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The {@code overview} command, which describes a window as a whole. */
@Command(
    name = "overview",
    description = "Says how much is errors, whether few statements dominate, and what surges.",
    footerHeading = Main.EXAMPLES,
    footer = {"  logcensus overview 4242"})
final class OverviewCommand implements Runnable {
  @Mixin private AnswerCommand question = new AnswerCommand();

  @Option(
      names = {"-w", "--window"},
      paramLabel = "WINDOW",
      description = "1m, 5m, 1h or all. Default: 1m of a JVM, all of snapshots.")
  private @Nullable Window window;

  @Override
  public void run() {
    question.ask(window, (label, snapshot) -> new Overview(label, snapshot, question.readsLogs()));
  }
}
