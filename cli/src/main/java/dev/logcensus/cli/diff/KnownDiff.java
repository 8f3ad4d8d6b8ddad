package dev.logcensus.cli.diff;

import com.google.gson.JsonArray;
import com.google.gson.JsonObject;
import dev.logcensus.cli.diff.Diff.Change;
import dev.logcensus.cli.diff.Diff.Count;
import dev.logcensus.cli.diff.Diff.Kind;
import dev.logcensus.internal.known.KnownLine;
import dev.logcensus.internal.known.KnownStatements;
import dev.logcensus.internal.known.KnownStatements.Verdict;
import dev.logcensus.internal.snapshot.Snapshot;
import dev.logcensus.internal.statement.Statement;
import dev.logcensus.internal.summary.Callers;
import dev.logcensus.internal.summary.CauseCount;
import dev.logcensus.internal.summary.Summary;
import dev.logcensus.internal.summary.TypedStatement;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Compares a run with a known-statements file, to find what it logged that the file does not list.
 * The file has no counts, so nothing is up, down or gone.
 */
public final class KnownDiff {
  /**
   * A change, and the lines of the file that would accept it.
   *
   * @param lines several if a new statement came with several causes
   */
  record Difference(Change change, List<KnownLine> lines) {}

  private final KnownStatements known;
  private final DiffSide run;
  private final List<Difference> findings = new ArrayList<>();

  /** Compares the statements that {@code filter} accepts. */
  public KnownDiff(KnownStatements known, Snapshot snapshot, Predicate<Statement> filter) {
    this.known = known;
    this.run = new DiffSide(snapshot, snapshot, List.of(), filter);
    run.statements().values().forEach(this::examine);
    Callers.of(run.summary()).forEach(this::examineCallers);
    findings.sort(
        Comparator.comparing((Difference it) -> it.change.kind())
            .thenComparing(it -> it.change.statement().level(), Comparator.reverseOrder())
            .thenComparing(it -> it.lines.get(0).toString()));
  }

  /** Returns the findings as a diff whose OLD is empty. */
  public Diff diff() {
    Snapshot nothing = new Snapshot(List.of(), new Summary());
    List<Change> changes = findings.stream().map(Difference::change).toList();
    long changed = changes.stream().map(change -> change.statement().id()).distinct().count();
    DiffSide older = new DiffSide(nothing, nothing, List.of(), any -> true);
    return new Diff(older, run, Basis.COUNT, changes, run.statements().size() - (int) changed);
  }

  /** Returns the JSON of any diff, with the lines to add. */
  public JsonObject json(int limit) {
    JsonObject json = DiffJson.of(diff(), limit);
    JsonObject before = new JsonObject();
    before.addProperty("knownLines", known.size());
    json.add("before", before);
    json.add("bytesCaution", null);
    JsonArray lines = new JsonArray();
    linesToAdd().forEach(lines::add);
    json.add("linesToAdd", lines);
    return json;
  }

  int knownLines() {
    return known.size();
  }

  List<String> linesToAdd() {
    return findings.stream()
        .filter(finding -> finding.change.kind() == Kind.NEW)
        .flatMap(finding -> finding.lines.stream())
        .map(KnownLine::toString)
        .distinct()
        .toList();
  }

  private void examine(TypedStatement typed) {
    Statement statement = typed.statement();
    List<KnownLine> lines = KnownLine.allOf(statement, run.summary());
    if (known.judge(statement, KnownLine.of(statement)) == Verdict.NEW) {
      add(Kind.NEW, typed, run.count(statement), null, lines);
      return;
    }
    List<Verdict> verdicts = lines.stream().map(line -> known.judge(statement, line)).toList();
    if (verdicts.contains(Verdict.UNSURE) && !verdicts.contains(Verdict.NEW)) {
      add(Kind.UNSURE, typed, run.count(statement), null, lines);
    }
    for (CauseCount count : run.summary().causes().of(statement)) {
      KnownLine line = KnownLine.of(statement, count.cause());
      if (lines.contains(line) && known.judge(statement, line) == Verdict.NEW) {
        add(Kind.NEW, typed, new Count(count.events(), count.events()), count, List.of(line));
      }
    }
  }

  private void examineCallers(Statement plain, Callers callers) {
    callers
        .byMethod()
        .forEach(
            (method, caller) -> {
              KnownLine line = KnownLine.ofCaller(plain, method);
              TypedStatement typed = run.statements().get(caller.statement().id());
              if (typed != null && known.listsCallersOf(plain) && !known.covers(line)) {
                Kind kind = callers.wouldShow(caller) ? Kind.NEW : Kind.UNSURE;
                Change change =
                    new Change(kind, typed, new Count(0, 0), run.count(caller.statement()), null);
                findings.add(new Difference(change.from(caller.at()), List.of(line)));
              }
            });
  }

  private void add(
      Kind kind,
      TypedStatement typed,
      Count count,
      @Nullable CauseCount cause,
      List<KnownLine> lines) {
    Count before = new Count(0, 0);
    findings.add(new Difference(new Change(kind, typed, before, count, cause), lines));
  }
}
