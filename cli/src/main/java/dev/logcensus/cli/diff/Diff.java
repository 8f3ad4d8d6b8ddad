package dev.logcensus.cli.diff;

import static java.util.Comparator.comparing;

import dev.logcensus.internal.miner.Folding;
import dev.logcensus.internal.snapshot.Snapshot;
import dev.logcensus.internal.statement.Statement;
import dev.logcensus.internal.summary.BytesMeaning;
import dev.logcensus.internal.summary.CauseCount;
import dev.logcensus.internal.summary.Summary;
import dev.logcensus.internal.summary.TypedStatement;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Compares two periods of logging, OLD and NEW, and holds the statements that changed.
 *
 * @param changes by kind; in each the most severe first, then the largest change
 * @param unchanged statements whose figures differ too little, or that are too rare to say
 */
public record Diff(
    DiffSide older, DiffSide newer, Basis basis, List<Change> changes, int unchanged) {
  /** How a statement changed. */
  public enum Kind {
    /** OLD provably never saw the statement, or never saw it with this cause. */
    NEW,
    UP,
    DOWN,
    /** NEW provably never saw it, and would have at the old rate. */
    GONE,
    /** It cannot be told whether the statement occurred in OLD. */
    UNSURE;

    public String label() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  /** The true number of events lies between the two. */
  public record Count(long least, long most) {}

  /**
   * One statement's change.
   *
   * @param cause set if the change is in this cause of a known statement. The counts are then its
   */
  public record Change(
      Kind kind,
      Statement statement,
      String type,
      Count older,
      Count newer,
      @Nullable CauseCount cause) {}

  /** Compares the statements that {@code filter} accepts, on the basis that fits them best. */
  public static Diff of(Snapshot oldSnapshot, Snapshot newSnapshot, Predicate<Statement> filter) {
    return of(oldSnapshot, newSnapshot, filter, null);
  }

  /**
   * Like the other {@code of}, but on the {@code asked} basis unless that is null. A log without
   * times is always compared by counts.
   */
  public static Diff of(
      Snapshot oldSnapshot,
      Snapshot newSnapshot,
      Predicate<Statement> filter,
      @Nullable Basis asked) {
    // Each side may have learned a template from values that the other saw too few of.
    List<Statement> known = new ArrayList<>(oldSnapshot.summary().statements());
    known.addAll(newSnapshot.summary().statements());
    known.addAll(Folding.fold(known, List.of()).values());
    DiffSide older = new DiffSide(oldSnapshot, newSnapshot, known, filter);
    DiffSide newer = new DiffSide(newSnapshot, oldSnapshot, known, filter);
    older.compareWith(newer);
    newer.compareWith(older);
    newer.leaveOutIfContained(older);
    older.leaveOutIfContained(newer);

    Map<Long, TypedStatement> all = new HashMap<>(older.statements());
    all.putAll(newer.statements());
    Significance test =
        new Significance(all.values().stream().map(TypedStatement::statement).toList());
    boolean hasRates = oldSnapshot.hasRates() && newSnapshot.hasRates();
    Basis basis =
        !hasRates ? Basis.COUNT : asked != null ? asked : test.likelierBasis(older, newer);
    List<Change> changes = new ArrayList<>();
    for (TypedStatement typed : all.values()) {
      Statement statement = typed.statement();
      Kind kind = kindOf(statement, older, newer, basis, test);
      List<Change> causes = kind == Kind.NEW ? List.of() : changedCauses(typed, older, newer);
      // A new cause settles the doubt about its statement.
      if (kind != null && (kind != Kind.UNSURE || causes.isEmpty())) {
        changes.add(
            new Change(
                kind,
                statement,
                typed.type(),
                older.count(statement),
                newer.count(statement),
                null));
      }
      changes.addAll(causes);
    }
    changes.sort(order(older, newer, basis));
    long changed = changes.stream().map(change -> change.statement.id()).distinct().count();
    return new Diff(older, newer, basis, List.copyOf(changes), all.size() - (int) changed);
  }

  /** Returns the side that has the latest details of a statement: NEW, unless only OLD lists it. */
  Summary summaryOf(Statement statement) {
    return (newer.statements().containsKey(statement.id()) ? newer : older).summary();
  }

  public List<Change> changes(Kind kind) {
    return changes.stream().filter(change -> change.kind == kind).toList();
  }

  /** Returns what a reader must be told if the bytes of the two sides cannot be compared. */
  Optional<String> bytesCaution() {
    BytesMeaning before = older.summary().bytesMeaning();
    BytesMeaning after = newer.summary().bytesMeaning();
    Set<String> destinations = older.summary().outputs().total().bytesByDestination().keySet();
    boolean isSameMix =
        !destinations.isEmpty()
            && destinations.equals(newer.summary().outputs().total().bytesByDestination().keySet());
    return before == after && (before != BytesMeaning.MIXED || isSameMix)
        ? Optional.empty()
        : Optional.of(
            "The bytes of the two sides differ in meaning: %s before, and %s after. Only events are compared."
                .formatted(describe(before), describe(after)));
  }

  private static String describe(BytesMeaning meaning) {
    return switch (meaning) {
      case WRITTEN -> "as written";
      case MESSAGE -> "estimates of message and stack trace";
      case MIXED -> "partly estimates";
    };
  }

  private static List<Change> changedCauses(TypedStatement typed, DiffSide older, DiffSide newer) {
    Statement statement = typed.statement();
    List<Change> changes = new ArrayList<>();
    for (CauseCount count : newer.summary().causes().of(statement)) {
      if (older.summary().causes().saw(statement, count.cause())) {
        continue;
      }
      boolean isNew = older.neverSaw(statement, count.cause());
      if (isNew || older.saw(statement)) {
        Count before = new Count(0, isNew ? 0 : older.count(statement).most());
        Count after = new Count(count.events(), count.events());
        changes.add(
            new Change(
                isNew ? Kind.NEW : Kind.UNSURE, statement, typed.type(), before, after, count));
      }
    }
    return changes;
  }

  private static @Nullable Kind kindOf(
      Statement statement, DiffSide older, DiffSide newer, Basis basis, Significance test) {
    if (older.neverSaw(statement)) {
      return Kind.NEW;
    }
    if (test.exceeds(basis, newer, older, statement)) {
      return Kind.UP;
    }
    if (test.exceeds(basis, older, newer, statement)) {
      return newer.lacks(statement) ? Kind.GONE : Kind.DOWN;
    }
    return older.saw(statement) ? null : Kind.UNSURE;
  }

  private static Comparator<Change> order(DiffSide older, DiffSide newer, Basis basis) {
    return comparing(Change::kind)
        .thenComparing(change -> change.statement.level(), Comparator.reverseOrder())
        .thenComparingDouble(
            change ->
                -Math.abs(
                    newer.figure(change.newer.least, basis)
                        - older.figure(change.older.least, basis)))
        .thenComparingLong(change -> change.statement.id());
  }
}
