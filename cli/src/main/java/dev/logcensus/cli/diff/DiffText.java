package dev.logcensus.cli.diff;

import static dev.logcensus.internal.report.ReportText.number;
import static dev.logcensus.internal.report.ReportText.plural;
import static java.time.temporal.ChronoUnit.SECONDS;

import dev.logcensus.cli.diff.Diff.Change;
import dev.logcensus.cli.diff.Diff.Count;
import dev.logcensus.cli.diff.Diff.Kind;
import dev.logcensus.cli.merge.InstanceShare;
import dev.logcensus.internal.report.DetailsText;
import dev.logcensus.internal.report.ReportText;
import dev.logcensus.internal.snapshot.Snapshot;
import dev.logcensus.internal.statement.Statement;
import dev.logcensus.internal.summary.Absences;
import dev.logcensus.internal.summary.Measure;
import dev.logcensus.internal.summary.Summary;
import dev.logcensus.internal.text.TextTable;
import java.math.BigDecimal;
import java.math.MathContext;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** Writes a {@link Diff} as text for people. */
public final class DiffText {
  private static final MathContext TWO_DIGITS = new MathContext(2);

  private static final int CAUSES = 3;

  private DiffText() {}

  /**
   * Describes both sides, then gives a table for each kind of change with its first {@code limit}
   * statements.
   */
  public static String of(Diff diff, int limit) {
    List<String> lines = new ArrayList<>();
    lines.add("OLD  " + describe(diff.older()));
    lines.add("NEW  " + describe(diff.newer()));
    if (diff.basis() == Basis.COUNT) {
      lines.add(
          diff.older().snapshot().hasRates() && diff.newer().snapshot().hasRates()
              ? "Compared by counts, as runs of the same work. For rates, give --by rate."
              : "Compared by counts, since a log without times has no rates.");
    }
    diff.bytesCaution().ifPresent(lines::add);
    for (Kind kind : Kind.values()) {
      List<Change> changes = diff.changes(kind);
      if (!changes.isEmpty()) {
        lines.add("");
        lines.add("%s (%s)".formatted(title(kind), number(changes.size())));
        lines.addAll(table(diff, changes.stream().limit(limit).toList()));
      }
      if (changes.size() > limit) {
        lines.add("and %s more; --limit lists them".formatted(number(changes.size() - limit)));
      }
    }
    lines.add("");
    lines.add(
        (diff.changes().isEmpty() ? "No change in %s." : "No change in the other %s.")
            .formatted(plural(diff.unchanged(), "statement")));
    DetailsText.unidentified(diff.newer().summary())
        .ifPresent(text -> lines.add("In NEW, " + text));
    Summary older = diff.older().snapshot().summary();
    if (new Absences(older).isSaturated()) {
      lines.add(
          String.format(
              Locale.ROOT,
              "OLD saw too many statements to remember each: up to %.2g%% of the new ones are"
                  + " listed under \"Cannot tell\".",
              100 * new Absences(older).falsePositiveRate()));
    }
    return String.join("\n", lines) + "\n";
  }

  private static String title(Kind kind) {
    return switch (kind) {
      case NEW -> "New";
      case UP -> "Up";
      case DOWN -> "Down";
      case GONE -> "Gone";
      case UNSURE ->
          "Cannot tell: OLD may have missed these under overload, or recorded them in another form";
    };
  }

  static String describe(DiffSide side) {
    Snapshot snapshot = side.snapshot();
    long events = side.events();
    if (!snapshot.hasRates()) {
      return plural(events, "event") + ", without times";
    }
    int instances = InstanceShare.of(snapshot.parts(), Measure.EVENTS).size();
    return "%s to %s: %s from %s, %s a minute%s%s%s"
        .formatted(
            Instant.ofEpochMilli(side.fromMillis()).truncatedTo(SECONDS),
            Instant.ofEpochMilli(snapshot.toMillis()).truncatedTo(SECONDS),
            plural(events, "event"),
            plural(instances, "instance"),
            rounded(side.figure(events, Basis.RATE)),
            instances > 1 ? " each" : "",
            side.containsOtherSide() ? ", not counting those of the other side" : "",
            DetailsText.suppressed(side.suppressed()).map(text -> "; " + text).orElse(""));
  }

  private static List<String> table(Diff diff, List<Change> changes) {
    String unit = diff.basis() == Basis.RATE ? "/min" : "";
    TextTable table =
        new TextTable(
            4,
            "old" + unit,
            "new" + unit,
            "change",
            "events",
            "id",
            "level",
            "logger",
            "statement");
    for (Change change : changes) {
      Statement statement = change.statement();
      table.add(
          range(change.older(), diff.older(), diff.basis()),
          range(change.newer(), diff.newer(), diff.basis()),
          factor(diff, change),
          number(change.newer().least()),
          ReportText.shortId(statement),
          statement.level().name(),
          statement.logger(),
          ReportText.describe(statement)
              + DetailsText.source(statement, diff.summaryOf(statement)));
      notes(diff, change).forEach(note -> table.add("", "", "", "", "", "", "", "  " + note));
    }
    return table.lines();
  }

  /** Says what exactly has changed, or gives the main causes of a new statement. */
  private static List<String> notes(Diff diff, Change change) {
    String prefix = change.kind() == Kind.NEW ? "new " : "";
    if (change.cause() != null) {
      return List.of(prefix + "cause: " + change.cause().cause());
    }
    if (change.caller() != null) {
      return List.of(prefix + "caller: " + change.caller());
    }
    if (change.grown() != null) {
      return List.of(
          "%s rose: an event has %s bytes, and had %s"
              .formatted(
                  change.hasMoreEvents() ? "events and bytes" : "bytes",
                  rounded(change.grown().newer()),
                  rounded(change.grown().older())));
    }
    return change.kind() == Kind.NEW
        ? diff.newer().summary().causes().of(change.statement()).stream()
            .limit(CAUSES)
            .map(count -> "cause: " + count.cause())
            .toList()
        : List.of();
  }

  /** Returns the smallest change that the bounds allow. */
  private static String factor(Diff diff, Change change) {
    double times = diff.older().length(diff.basis()) / diff.newer().length(diff.basis());
    if (change.grown() != null && !change.hasMoreEvents()) {
      double bytes =
          (double) diff.newer().figures(change.statement()).bytes()
              / (double) diff.older().figures(change.statement()).bytes();
      return "x" + rounded(times * bytes) + " bytes";
    }
    return switch (change.kind()) {
      case UP -> "x" + rounded(times * change.newer().least() / Math.max(1, change.older().most()));
      case DOWN ->
          "/" + rounded(change.older().least() / times / Math.max(1, change.newer().most()));
      default -> "";
    };
  }

  private static String range(Count count, DiffSide side, Basis basis) {
    String least = rounded(side.figure(count.least(), basis));
    String most = rounded(side.figure(count.most(), basis));
    return least.equals(most) ? least : least + "-" + most;
  }

  private static String rounded(double value) {
    return value >= 10
        ? number(Math.round(value))
        : BigDecimal.valueOf(value).round(TWO_DIGITS).stripTrailingZeros().toPlainString();
  }
}
