package dev.logcensus.cli;

import dev.logcensus.report.Answer;
import dev.logcensus.report.StatementPage;
import dev.logcensus.summary.Summary;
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
    return StatementPage.of(window, summary, id);
  }
}
