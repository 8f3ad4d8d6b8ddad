package dev.logcensus.cli;

import dev.logcensus.internal.report.Answer;
import dev.logcensus.internal.report.StatementAnswer;
import dev.logcensus.internal.summary.Summary;
import picocli.CommandLine.Command;

@Command(
    name = "show",
    description = "Shows all about one statement, and how to silence it.",
    footerHeading = Main.EXAMPLES,
    footer = {
      "  logcensus show 4242 6f91db33",
      "  logcensus show snapshots/ 6f91db33 --since 2h --json"
    })
final class ShowCommand extends StatementCommand {
  @Override
  Answer answer(String window, Summary summary, String id) {
    return StatementAnswer.of(window, summary, id);
  }
}
