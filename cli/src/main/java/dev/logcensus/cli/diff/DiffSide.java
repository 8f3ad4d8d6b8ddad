package dev.logcensus.cli.diff;

import dev.logcensus.cli.diff.Diff.Count;
import dev.logcensus.internal.snapshot.BaselineMatcher;
import dev.logcensus.internal.snapshot.Part;
import dev.logcensus.internal.snapshot.PartSet;
import dev.logcensus.internal.snapshot.Snapshot;
import dev.logcensus.internal.statement.Cause;
import dev.logcensus.internal.statement.Level;
import dev.logcensus.internal.statement.Statement;
import dev.logcensus.internal.summary.Absences;
import dev.logcensus.internal.summary.Figures;
import dev.logcensus.internal.summary.FirstOccurrences.First;
import dev.logcensus.internal.summary.Row;
import dev.logcensus.internal.summary.Summary;
import dev.logcensus.internal.summary.Suppressed;
import dev.logcensus.internal.summary.TypedStatement;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * One side of a {@link Diff}, OLD or NEW. It gives bounds on each statement's count, and knows
 * which statements it provably never saw.
 */
public final class DiffSide {
  private final Snapshot snapshot;
  private final BaselineMatcher matcher;
  private final boolean isSaturated;
  private final Map<Long, TypedStatement> statements = new HashMap<>();
  private final Map<Long, Row> rows = new HashMap<>();
  private final Set<Long> neverSeen = new HashSet<>();

  /** For each level, the events that are in no row. */
  private final long[] unlisted = new long[Level.ALL.size()];

  /** The other side, if this one holds all its events and more. Figures then leave those out. */
  private @Nullable DiffSide contained;

  DiffSide(
      Snapshot unfolded, Snapshot other, Collection<Statement> known, Predicate<Statement> filter) {
    Summary summary = unfolded.summary().copy();
    summary.fold(known);
    snapshot = new Snapshot(unfolded.parts(), summary);
    matcher = new BaselineMatcher(summary, other.summary().hasFormat1Rows());
    isSaturated = new Absences(summary).isSaturated();
    for (First first : summary.firsts().list()) {
      statements.put(first.statement().id(), new TypedStatement(first.statement(), first.type()));
    }
    Level.ALL.forEach(level -> unlisted[level.ordinal()] = summary.totals().of(level).events());
    for (Row row : summary.rows()) {
      statements.put(row.statement().id(), new TypedStatement(row.statement(), row.type()));
      rows.put(row.statement().id(), row);
      unlisted[row.statement().level().ordinal()] -= row.counted().events();
    }
    statements.values().removeIf(typed -> !filter.test(typed.statement()));
  }

  /** Returns the snapshot, with its mined templates merged consistently with the other side's. */
  Snapshot snapshot() {
    return snapshot;
  }

  Summary summary() {
    return snapshot.summary();
  }

  /**
   * Returns the time of all instances added up, so that one canary compares with a fleet. At least
   * 1.
   */
  double seconds() {
    return Math.max(1, (millis() - (contained == null ? 0 : contained.millis())) / 1000);
  }

  /** Returns what a count is divided by before it is compared: minutes, or 1 for the whole. */
  double length(Basis basis) {
    return basis == Basis.RATE ? seconds() / 60 : 1;
  }

  double figure(long events, Basis basis) {
    return events / length(basis);
  }

  long events() {
    return summary().totals().sum().events() - (contained == null ? 0 : contained.events());
  }

  Suppressed suppressed() {
    Suppressed all = summary().suppressions().total();
    return contained == null ? all : all.minus(contained.suppressed());
  }

  Suppressed suppressed(Statement statement) {
    Suppressed all = summary().suppressions().of(statement);
    return contained == null ? all : all.minus(contained.suppressed(statement));
  }

  /** Returns when the compared time begins: after the other side, if this one begins with that. */
  long fromMillis() {
    return contained != null && contained.start().equals(start())
        ? contained.snapshot.toMillis()
        : snapshot.fromMillis();
  }

  boolean containsOtherSide() {
    return contained != null;
  }

  /** A JVM counts from its start, so a later reading holds every event of an earlier one. */
  void leaveOutIfContained(DiffSide other) {
    PartSet own = new PartSet();
    own.add(snapshot.parts());
    if (sharesARunWith(other)
        && own.contains(other.snapshot.parts())
        && millis() > other.millis()) {
      contained = other;
    }
  }

  boolean sharesARunWith(DiffSide other) {
    return !Collections.disjoint(runs(), other.runs());
  }

  /** Returns the lower bound, as a rate for one instance. */
  double perMinute(Count count) {
    return count.least() / seconds() * 60;
  }

  /** Finds out which of the other side's statements never occurred on this one. */
  void compareWith(DiffSide other) {
    List<Statement> absent =
        other.statements.values().stream()
            .map(TypedStatement::statement)
            .filter(statement -> !statements.containsKey(statement.id()))
            .toList();
    matcher.neverSaw(absent).forEach(statement -> neverSeen.add(statement.id()));
  }

  Map<Long, TypedStatement> statements() {
    return statements;
  }

  boolean neverSaw(Statement statement) {
    return neverSeen.contains(statement.id());
  }

  /** Whether the statement provably did not occur in the compared time. */
  boolean lacks(Statement statement) {
    return neverSaw(statement) || (contained != null && count(statement).most() == 0);
  }

  boolean neverSaw(Statement statement, Cause cause) {
    return matcher.neverSaw(statement, cause);
  }

  /**
   * Whether the statement occurred here. For one without a row, this is wrong about once in a
   * million.
   */
  boolean saw(Statement statement) {
    return statements.containsKey(statement.id())
        || (!isSaturated && snapshot.summary().mightHaveCounted(statement));
  }

  /**
   * Whether only a look-alike of the statement is here. If so, its events may be under that id, and
   * its count says nothing.
   */
  boolean hasOnlyTwinOf(Statement statement) {
    return !statements.containsKey(statement.id()) && matcher.hasTwinOf(statement);
  }

  Count count(Statement statement) {
    Count all = countAll(statement);
    if (contained == null) {
      return all;
    }
    Count shared = contained.countAll(statement);
    return new Count(
        Math.max(0, all.least() - shared.most()), Math.max(0, all.most() - shared.least()));
  }

  /** Returns what was counted of a statement in the compared time. */
  Figures figures(Statement statement) {
    Row row = rows.get(statement.id());
    Figures all = row == null ? Figures.ZERO : row.counted();
    return contained == null ? all : all.minus(contained.figures(statement));
  }

  /** Returns the mean size of its events that were written; 0 if none was. */
  double meanBytes(Statement statement) {
    long written = figures(statement).events() - suppressed(statement).events();
    return written <= 0 ? 0 : (double) figures(statement).bytes() / (double) written;
  }

  /**
   * The run and the piece that come first. Two readings can differ in the time that they give it.
   */
  private List<Long> start() {
    Part first = snapshot.parts().get(0);
    return List.of(first.source().run(), first.firstPiece());
  }

  private double millis() {
    return snapshot.parts().stream().mapToDouble(part -> part.toMillis() - part.fromMillis()).sum();
  }

  private Set<Long> runs() {
    return snapshot.parts().stream().map(part -> part.source().run()).collect(Collectors.toSet());
  }

  private Count countAll(Statement statement) {
    Row row = rows.get(statement.id());
    if (row != null) {
      return new Count(row.counted().events(), row.upper().events());
    }
    if (neverSaw(statement)) {
      return new Count(0, 0);
    }
    long least = statements.containsKey(statement.id()) ? 1 : 0;
    long most = unlisted[statement.level().ordinal()];
    // A learned template may stand for any number of evicted ones.
    if (statement.origin() != Statement.Origin.LEARNED) {
      long floor =
          snapshot.summary().unlistedAtMost(statement.logger(), statement.level()).events();
      most = Math.min(most, floor);
    }
    return new Count(least, Math.max(least, most));
  }
}
