package dev.logcensus.internal.summary;

import dev.logcensus.internal.miner.Folding;
import dev.logcensus.internal.sketch.Saturating;
import dev.logcensus.internal.statement.Cause;
import dev.logcensus.internal.statement.Level;
import dev.logcensus.internal.statement.Statement;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;

/**
 * Answers questions about the statements and exception causes that a summary does not list: how
 * often they can have occurred, and whether they provably never did. The answers allow for evicted
 * rows and for events that were shed (counted under overload without reading their text).
 */
public final class Absences {
  private final Summary summary;
  private final Rankings rankings;
  private final Totals shed;

  public Absences(Summary summary) {
    this.summary = summary;
    this.rankings = summary.rankings;
    this.shed = summary.shedByLogger();
  }

  /** Returns an upper bound on how often a statement fired, even if it has no row. */
  public long eventsAtMost(long id) {
    long evicted = rankings.evicted().eventsAtMost(id);
    for (Row row : summary.rows()) {
      Statement statement = row.statement();
      if (statement.id() == id) {
        long unseen = ShedShares.possible(shed, statement.logger(), statement.level()).events();
        long sketched = Saturating.add(Saturating.add(row.counted().events(), evicted), unseen);
        long upper = row.upper().events();
        return statement.origin() == Statement.Origin.LEARNED ? upper : Math.min(upper, sketched);
      }
    }
    long floor = Math.max(rankings.floor(Level.INFO).events(), rankings.floor(Level.WARN).events());
    return Saturating.add(Math.min(evicted, floor), summary.shed().events());
  }

  /** Returns those of {@code candidates} that provably never occurred here, in any form. */
  public List<Statement> neverSaw(Collection<Statement> candidates) {
    List<Statement> own = summary.statements();
    List<Statement> together = new ArrayList<>(own);
    together.addAll(candidates);
    Map<Long, Statement> folds = Folding.fold(together, List.of());
    UnaryOperator<Statement> folded =
        statement ->
            statement.isMined() ? folds.getOrDefault(statement.id(), statement) : statement;
    Set<Long> seen = new HashSet<>();
    for (Statement statement : own) {
      seen.add(statement.id());
      seen.add(folded.apply(statement).id());
    }
    return candidates.stream()
        .filter(candidate -> !seen.contains(candidate.id()))
        .filter(candidate -> !seen.contains(folded.apply(candidate).id()))
        .filter(candidate -> !mightHaveLost(candidate))
        .toList();
  }

  /** Whether a statement that did occur here provably never had this cause. */
  public boolean neverSaw(Statement statement, Cause cause) {
    return !summary.causes().mightHaveSeen(statement, cause) && !mightHaveShed(statement);
  }

  /**
   * Returns the chance that {@link #neverSaw(Collection)} leaves out a statement that did not
   * occur.
   */
  public double falsePositiveRate() {
    return rankings.evicted().falsePositiveRate();
  }

  /**
   * Whether so many statements were seen that {@link #falsePositiveRate} exceeds its design value.
   */
  public boolean isSaturated() {
    return rankings.evicted().isSaturated();
  }

  /** Whether a statement may have occurred here even though it is not listed. */
  public boolean mightHaveLost(Statement statement) {
    return rankings.mightHaveEvicted(statement)
        || mightHaveEvictedAsMined(statement)
        || mightHaveShed(statement);
  }

  private boolean mightHaveEvictedAsMined(Statement statement) {
    return switch (statement.origin()) {
      case LITERAL -> false;
      case MASKED, LEARNED -> rankings.evicted().ofFamily(statement).events() > 0;
      case CODE, TEXT -> rankings.evicted().hasMined(statement.level());
    };
  }

  private boolean mightHaveShed(Statement statement) {
    return ShedShares.possible(shed, statement.logger(), statement.level()).events() > 0;
  }
}
