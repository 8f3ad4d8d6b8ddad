package dev.logcensus.cli;

import dev.logcensus.cli.input.Inputs;
import dev.logcensus.internal.report.Overview;
import dev.logcensus.internal.summary.Window;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The {@code overview} command, which describes a window as a whole. */
@Command(
    name = "overview",
    description = "Says how much is errors, whether few statements dominate, and what surges.",
    footerHeading = Main.EXAMPLES,
    footer = {"  logcensus overview 4242"})
final class OverviewCommand implements Runnable {
  @Parameters(arity = "1..*", paramLabel = "TARGET", description = Inputs.SEVERAL)
  private List<String> targets = new ArrayList<>();

  @Mixin private AnswerCommand question = new AnswerCommand();

  @Option(
      names = {"-w", "--window"},
      paramLabel = "WINDOW",
      description = "1m, 5m, 1h or all. Default: 1m of a JVM, all of snapshots.")
  private @Nullable Window window;

  @Override
  public void run() {
    question.ask(
        targets,
        window,
        (label, snapshot) -> new Overview(label, snapshot, question.readsLogs(targets)));
  }
}
