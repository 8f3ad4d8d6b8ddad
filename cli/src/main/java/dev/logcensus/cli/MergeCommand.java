package dev.logcensus.cli;

import dev.logcensus.cli.console.Console;
import dev.logcensus.cli.input.CombinedInput;
import dev.logcensus.cli.input.Inputs;
import dev.logcensus.cli.input.Reliance;
import dev.logcensus.cli.merge.AttributedMerge;
import dev.logcensus.cli.view.MergeView;
import dev.logcensus.internal.report.Query;
import dev.logcensus.internal.report.Scope;
import dev.logcensus.internal.snapshot.Snapshot;
import dev.logcensus.internal.summary.Window;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The {@code merge} command, which adds up several inputs and shows each one's share. */
@Command(
    name = "merge",
    description = {
      "Adds up many instances, and shows which adds most.",
      "No event counts twice, and the error bounds hold for the sum."
    },
    footerHeading = Main.EXAMPLES,
    footer = {
      "  logcensus merge snapshots/ --since 2h",
      "  logcensus merge shop-1:9010 shop-2:9010 --by bytes",
      "  logcensus merge snapshots/ --until 14:30 -o before.lcs"
    })
final class MergeCommand implements Runnable {
  @Parameters(arity = "1..*", paramLabel = "INPUT", description = Inputs.ANY_FORM)
  private List<String> targets = new ArrayList<>();

  @Option(
      names = {"-o", "--output"},
      paramLabel = "PATH",
      description = "Also save the sum as a snapshot.")
  private @Nullable String output;

  @Mixin private OrderOptions order = new OrderOptions();

  @Option(names = "--json", description = "Print one line of JSON.")
  private boolean json;

  @Mixin private Inputs inputs = new Inputs();
  @Mixin private NextStep next = new NextStep(inputs);

  @Override
  public void run() {
    Query query = order.query(0, Scope.ALL);
    inputs.rely(output == null ? Reliance.SHOWS : Reliance.DECIDES);
    try (CombinedInput input = inputs.combine(targets)) {
      inputs.checkOrder(query.by());
      AttributedMerge merged = input.select(Window.ALL, end -> true, AttributedMerge::of);
      Snapshot sum = merged.result().snapshot();
      if (output != null) {
        SnapshotOutput.save(sum, output);
      }
      MergeView view =
          new MergeView(merged, order.rank(Window.ALL, sum, query, null), query.limit());
      Console.print(json ? List.of(view.json()) : view.text(input.name(), Console.screen()));
      if (!json) {
        Console.print(List.of("", nextStep()));
      }
    }
  }

  /** A report reads one input, so several must first be saved as one. */
  private String nextStep() {
    if (targets.size() == 1) {
      return NextStep.line(
          next.command("report", targets.get(0), "--html", "report.html"), "a page to pass on");
    }
    return output == null
        ? "Next: add -o sum.lcs to save the sum for show, diff and report."
        : NextStep.line(
            next.command("report", output, "--html", "report.html"), "a page to pass on");
  }
}
