package dev.logcensus.cli;

import dev.logcensus.internal.report.Answer;
import dev.logcensus.internal.report.CountAnswer;
import dev.logcensus.internal.snapshot.Snapshot;
import picocli.CommandLine.Command;

/** The {@code count} command, which says how often one statement fired. */
@Command(
    name = "count",
    description = "Says how often a statement fired, also one that left the ranking.",
    footerHeading = Main.EXAMPLES,
    footer = {"  logcensus count 4242 9f3a01c25be07d14"})
final class CountCommand extends StatementCommand {
  @Override
  Answer answer(String window, Snapshot snapshot, String id) {
    return new CountAnswer(window, snapshot.summary(), id);
  }
}
