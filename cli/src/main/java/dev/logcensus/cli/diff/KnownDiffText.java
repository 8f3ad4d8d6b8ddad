package dev.logcensus.cli.diff;

import static dev.logcensus.internal.report.ReportText.number;
import static dev.logcensus.internal.report.ReportText.plural;
import static java.util.stream.Collectors.joining;

import dev.logcensus.cli.diff.Diff.Change;
import dev.logcensus.cli.diff.Diff.Kind;
import dev.logcensus.internal.report.DetailsText;
import dev.logcensus.internal.report.ReportText;
import dev.logcensus.internal.statement.Statement;
import dev.logcensus.internal.summary.Summary;
import dev.logcensus.internal.text.Printable;
import java.util.ArrayList;
import java.util.List;

/** Writes a {@link KnownDiff} as text for someone who reads the log of a failed build. */
public final class KnownDiffText {
  private KnownDiffText() {}

  /**
   * Lists the first {@code limit} changes of each kind, and how to accept all new ones.
   *
   * @param accept the command that adds them to the file
   */
  public static String of(KnownDiff known, String file, String accept, int limit) {
    Diff diff = known.diff();
    List<String> lines = new ArrayList<>();
    lines.add("OLD  %s: %s".formatted(file, plural(known.knownLines(), "line")));
    lines.add("NEW  " + DiffText.describe(diff.newer()));
    for (Kind kind : List.of(Kind.NEW, Kind.UNSURE)) {
      List<Change> changes = diff.changes(kind);
      if (!changes.isEmpty()) {
        lines.addAll(List.of("", "%s (%s)".formatted(title(kind), number(changes.size()))));
        changes.stream().limit(limit).forEach(change -> lines.addAll(describe(change, diff)));
      }
      if (changes.size() > limit) {
        lines.add("and %s more; --limit lists them".formatted(number(changes.size() - limit)));
      }
    }
    lines.add("");
    List<String> toAdd = known.linesToAdd();
    if (toAdd.isEmpty()) {
      lines.add(
          "Nothing is new. Logged and known: %s.".formatted(plural(diff.unchanged(), "statement")));
    } else {
      lines.add(
          "If this is intended, add %s to %s:"
              .formatted(toAdd.size() == 1 ? "this line" : "these lines", file));
      lines.addAll(toAdd);
      lines.addAll(List.of("", "Or run: " + accept));
    }
    DetailsText.unlisted(diff.newer().summary()).forEach(text -> lines.add("In NEW, " + text));
    return lines.stream().map(line -> Printable.of(line) + "\n").collect(joining());
  }

  private static String title(Kind kind) {
    return kind == Kind.NEW
        ? "New"
        : "Cannot tell: a line of the file may stand for these, since their templates were inferred or their callers sampled";
  }

  private static List<String> describe(Change change, Diff diff) {
    Statement statement = change.statement();
    Summary summary = diff.newer().summary();
    List<String> lines = new ArrayList<>();
    lines.add(
        "%s  %-5s  %s  %s"
            .formatted(
                ReportText.shortId(statement),
                statement.level(),
                statement.logger(),
                ReportText.describe(statement)));
    if (change.caller() == null) {
      String where = summary.sources().main(statement).map(at -> " at " + at).orElse("");
      lines.add("  logged " + plural(change.newer().least(), "time") + where);
    }
    if (change.cause() != null) {
      lines.add("  new cause: " + change.cause().cause());
    } else if (change.caller() != null) {
      lines.add("  new caller: " + change.caller());
    } else {
      summary.causes().of(statement).forEach(count -> lines.add("  cause: " + count.cause()));
    }
    return lines;
  }
}
