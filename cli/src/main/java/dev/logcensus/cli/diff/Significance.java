package dev.logcensus.cli.diff;

import dev.logcensus.internal.statement.Statement;
import dev.logcensus.internal.summary.Figures;
import java.util.Collection;
import org.jspecify.annotations.Nullable;

/** Decides whether two counts of a statement differ by enough, and by more than chance. */
final class Significance {
  /** A figure must grow by this factor to be up, or shrink by it to be down. */
  private static final double LEAST_FACTOR = 1.5;

  private static final double FACTOR_FOR_ONE_EVENT = 10;

  /** The most that chance may put any statement of a diff under up, down or gone. */
  private static final double FALSE_ALARMS = 0.01;

  /** Counts within this share of each other are taken for the same work, done again. */
  private static final double SAME_WORK = 0.1;

  private final Collection<Statement> statements;
  private final double surprise;

  Significance(Collection<Statement> statements) {
    this.statements = statements;
    this.surprise = Math.log(2 * statements.size() / FALSE_ALARMS);
  }

  /**
   * Nothing in a snapshot says whether it is of a service or of a job, but the statements do: a job
   * repeats its counts at any speed, and a service its rates over any time. Each statement that
   * only one basis would call changed is a vote for the other.
   */
  Basis likelierBasis(DiffSide older, DiffSide newer) {
    int leadOfCounts = 0;
    for (Statement statement : statements) {
      double before = (double) older.count(statement).least();
      double after = (double) newer.count(statement).least();
      if (!differs(Basis.RATE, older, newer, statement)) {
        leadOfCounts -= differs(Basis.COUNT, older, newer, statement) ? 1 : 0;
      } else if (Math.abs(after - before) <= SAME_WORK * before) {
        leadOfCounts++;
      }
    }
    return leadOfCounts > 0 && !older.sharesARunWith(newer) ? Basis.COUNT : Basis.RATE;
  }

  /* Takes the bounds that are least in favour. If both sides are Poisson with one rate, each event
   * falls on a side with the chance of its share of the time. By Chernoff's bound, a split this
   * uneven then has a chance of at most exp(-divergence). */
  boolean exceeds(Basis basis, DiffSide high, DiffSide low, Statement of) {
    double more = (double) high.count(of).least();
    double fewer = (double) low.count(of).most();
    double highLength = high.length(basis);
    double lowLength = low.length(basis);
    if (more == 0 || more / highLength < LEAST_FACTOR * fewer / lowLength) {
      return false;
    }
    double rate = (more + fewer) / (highLength + lowLength);
    double divergence = term(more, rate * highLength) + term(fewer, rate * lowLength);
    return divergence > surprise && !low.hasOnlyTwinOf(of);
  }

  /**
   * Returns the sizes of a statement's events if they have grown, and its bytes with them. Nothing
   * says how much single events vary, so the fewer there are, the more they must have grown.
   */
  static Diff.@Nullable Sizes growth(Basis basis, DiffSide older, DiffSide newer, Statement of) {
    Figures before = older.figures(of);
    Figures after = newer.figures(of);
    double needed =
        Math.max(
            LEAST_FACTOR,
            FACTOR_FOR_ONE_EVENT / Math.sqrt((double) Math.min(before.events(), after.events())));
    boolean hasGrown =
        older.meanBytes(of) > 0
            && newer.meanBytes(of) >= needed * older.meanBytes(of)
            && newer.figure(after.bytes(), basis)
                >= LEAST_FACTOR * older.figure(before.bytes(), basis);
    return hasGrown ? new Diff.Sizes(older.meanBytes(of), newer.meanBytes(of)) : null;
  }

  private boolean differs(Basis basis, DiffSide older, DiffSide newer, Statement of) {
    return exceeds(basis, older, newer, of) || exceeds(basis, newer, older, of);
  }

  private static double term(double seen, double expected) {
    return seen == 0 ? 0 : seen * Math.log(seen / expected);
  }
}
