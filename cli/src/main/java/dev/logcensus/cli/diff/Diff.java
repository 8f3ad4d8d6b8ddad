package dev.logcensus.cli.diff;

import static java.util.Comparator.comparing;

import dev.logcensus.internal.miner.Folding;
import dev.logcensus.internal.snapshot.Snapshot;
import dev.logcensus.internal.statement.CodeLocation;
import dev.logcensus.internal.statement.Statement;
import dev.logcensus.internal.summary.BytesMeaning;
import dev.logcensus.internal.summary.Callers;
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
    /**
     * OLD provably never saw the statement, or never saw it with this cause or from this caller.
     */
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

  /** The mean bytes of a statement's events on each side. */
  public record Sizes(double older, double newer) {}

  /**
   * One statement's change.
   *
   * @param cause set if the change is in this cause of a known statement. The counts are then its
   * @param caller set if the change is that this method logs a known statement
   * @param grown set if its events have become larger
   * @param hasMoreEvents whether it is up by its events, and not only by their size
   */
  public record Change(
      Kind kind,
      Statement statement,
      String type,
      Count older,
      Count newer,
      @Nullable CauseCount cause,
      @Nullable CodeLocation caller,
      @Nullable Sizes grown,
      boolean hasMoreEvents) {
    Change(Kind kind, TypedStatement typed, Count older, Count newer, @Nullable CauseCount cause) {
      this(kind, typed.statement(), typed.type(), older, newer, cause, null, null, kind == Kind.UP);
    }

    Change from(CodeLocation site) {
      return new Change(kind, statement, type, older, newer, cause, site, grown, hasMoreEvents);
    }

    Change grownBy(Sizes sizes) {
      return new Change(
          Kind.UP, statement, type, older, newer, cause, caller, sizes, hasMoreEvents);
    }
  }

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
      Change change =
          new Change(
              kind == null ? Kind.UNSURE : kind,
              typed,
              older.count(statement),
              newer.count(statement),
              null);
      Sizes grown =
          haveAlikeBytes(older, newer) ? Significance.growth(basis, older, newer, statement) : null;
      if (grown != null) {
        changes.add(change.grownBy(grown));
      } else if (kind != null && (kind != Kind.UNSURE || causes.isEmpty())) {
        // A new cause settles the doubt about its statement.
        changes.add(change);
      }
      changes.addAll(causes);
    }
    changes.addAll(newCallers(older, newer));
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
    return haveAlikeBytes(older, newer)
        ? Optional.empty()
        : Optional.of(
            "The bytes of the two sides differ in meaning: %s before, and %s after. Only events are compared."
                .formatted(
                    describe(older.summary().bytesMeaning()),
                    describe(newer.summary().bytesMeaning())));
  }

  private static boolean haveAlikeBytes(DiffSide older, DiffSide newer) {
    BytesMeaning before = older.summary().bytesMeaning();
    Set<String> destinations = older.summary().outputs().total().bytesByDestination().keySet();
    boolean isSameMix =
        !destinations.isEmpty()
            && destinations.equals(newer.summary().outputs().total().bytesByDestination().keySet());
    return before == newer.summary().bytesMeaning() && (before != BytesMeaning.MIXED || isSameMix);
  }

  /** Leaves out the rows that are new anyway, and those of whose callers OLD knows nothing. */
  private static List<Change> newCallers(DiffSide older, DiffSide newer) {
    Map<Statement, Callers> before = Callers.of(older.summary());
    List<Change> changes = new ArrayList<>();
    Callers.of(newer.summary())
        .forEach(
            (plain, callers) -> {
              Callers known = before.get(plain);
              callers
                  .byMethod()
                  .forEach(
                      (method, caller) -> {
                        Statement statement = caller.statement();
                        TypedStatement typed = newer.statements().get(statement.id());
                        if (typed != null
                            && known != null
                            && !known.byMethod().isEmpty()
                            && !known.byMethod().containsKey(method)
                            && !older.neverSaw(statement)) {
                          Kind kind =
                              known.isComplete() && known.wouldShow(caller)
                                  ? Kind.NEW
                                  : Kind.UNSURE;
                          changes.add(
                              new Change(
                                      kind,
                                      typed,
                                      older.count(statement),
                                      newer.count(statement),
                                      null)
                                  .from(caller.at()));
                        }
                      });
            });
    return changes;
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
        changes.add(new Change(isNew ? Kind.NEW : Kind.UNSURE, typed, before, after, count));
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
