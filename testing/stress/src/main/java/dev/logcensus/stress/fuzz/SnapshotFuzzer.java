package dev.logcensus.stress.fuzz;

import static dev.logcensus.stress.fuzz.Oracles.require;

import dev.logcensus.internal.report.Answer;
import dev.logcensus.internal.report.CoOccurrence;
import dev.logcensus.internal.report.CountAnswer;
import dev.logcensus.internal.report.NewStatements;
import dev.logcensus.internal.report.Order;
import dev.logcensus.internal.report.Overview;
import dev.logcensus.internal.report.Query;
import dev.logcensus.internal.report.Report;
import dev.logcensus.internal.report.ReportJson;
import dev.logcensus.internal.report.ReportText;
import dev.logcensus.internal.report.StatementAnswer;
import dev.logcensus.internal.snapshot.BaselineMatcher;
import dev.logcensus.internal.snapshot.Merger;
import dev.logcensus.internal.snapshot.Snapshot;
import dev.logcensus.internal.snapshot.SnapshotCodec;
import dev.logcensus.internal.snapshot.Unframed;
import dev.logcensus.internal.statement.Statement;
import dev.logcensus.internal.summary.Figures;
import dev.logcensus.internal.summary.Row;
import dev.logcensus.internal.summary.Summary;
import dev.logcensus.internal.wire.WireFormatException;
import java.util.ArrayList;
import java.util.List;

/**
 * Fuzzes the snapshot decoder with bytes that have a valid checksum. They must be refused, or give
 * a snapshot that can be reported without control characters, compared, merged with its totals
 * intact, compacted and stored again.
 */
public final class SnapshotFuzzer {
  private static final Snapshot SOUND = SnapshotSeeds.all().get(1);

  private SnapshotFuzzer() {}

  public static void fuzzerTestOneInput(byte[] unframed) {
    Snapshot snapshot;
    try {
      snapshot = SnapshotCodec.decode(Unframed.toFile(unframed));
    } catch (WireFormatException refusal) {
      return;
    }
    report(snapshot);
    compare(SOUND.summary(), snapshot.summary());
    compare(snapshot.summary(), SOUND.summary());

    Merger merger = new Merger();
    merger.add(SOUND);
    Figures added = merger.add(snapshot) == Merger.Outcome.COUNTED ? total(snapshot) : Figures.ZERO;
    Snapshot merged = merger.snapshot();
    require(total(merged).equals(total(SOUND).plus(added)), "merging changed the totals");
    report(merged);
    merged.summary().compact(2000, 500);
    Oracles.requireStorable(merged);
  }

  private static void report(Snapshot snapshot) {
    Summary summary = snapshot.summary();
    for (Order by : List.of(Order.WEIGHT, Order.SURGE)) {
      Report report = Report.of("all", snapshot, Query.top(by, 5));
      requirePrintable(ReportText.table(report));
      requirePrintable(ReportJson.text(ReportJson.of(report)));
    }
    List<Answer> answers = new ArrayList<>();
    answers.add(new Overview("all", snapshot));
    answers.add(new NewStatements("all", snapshot, 5));
    answers.add(CoOccurrence.of(summary, 5));
    for (Row row : summary.rows().stream().limit(2).toList()) {
      answers.add(StatementAnswer.of("all", snapshot, row.statement().hexId()));
      answers.add(new CountAnswer("all", summary, row.statement().hexId()));
    }
    answers.forEach(answer -> requirePrintable(answer.text() + ReportJson.text(answer.json())));
  }

  private static void compare(Summary baseline, Summary later) {
    List<Statement> unseen = new BaselineMatcher(baseline).neverSaw(later.statements());
    require(
        unseen.stream().noneMatch(baseline::mightHaveCounted),
        "a statement that the baseline counted is called new");
  }

  private static Figures total(Snapshot snapshot) {
    return snapshot.summary().totals().sum();
  }

  private static void requirePrintable(String text) {
    require(
        text.chars().noneMatch(c -> c != '\n' && Character.isISOControl(c)),
        "a control character would reach the terminal");
  }
}
