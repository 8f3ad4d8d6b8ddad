package dev.logcensus.internal.summary;

import static java.util.stream.Collectors.toSet;

import dev.logcensus.internal.miner.Folding;
import dev.logcensus.internal.rules.LogType;
import dev.logcensus.internal.sketch.RequestSample;
import dev.logcensus.internal.sketch.Saturating;
import dev.logcensus.internal.statement.Level;
import dev.logcensus.internal.statement.Statement;
import dev.logcensus.internal.wire.WireFormatException;
import dev.logcensus.internal.wire.WireInput;
import dev.logcensus.internal.wire.WireOutput;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.LongUnaryOperator;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * All that is known about a stretch of logging. Summaries of any stretches and JVMs add up to one
 * with the same guarantees. Always: total = rows + evicted + shed. Not thread-safe.
 */
public final class Summary {
  /** Stands for the types that were too many to count apart. */
  static final String ANY_TYPE = "other";

  private static final double COARSEST_EPSILON = 0.5;

  private final Rankings rankings;
  private final FirstSightings firsts = new FirstSightings();
  private final ContextSummary contexts = new ContextSummary();
  private final Surges surges = new Surges();
  private final RequestSample requests = new RequestSample();
  private final FormerIds formerIds = new FormerIds();
  private Totals totals = new Totals(ANY_TYPE);
  private Totals shed = new Totals(ShedShares.ANY_LOGGER);
  private long ignored;

  /** An empty summary to add others to. It takes on the finest ε among them. */
  public Summary() {
    this(COARSEST_EPSILON);
  }

  public Summary(double epsilon) {
    rankings = new Rankings(epsilon);
  }

  public void add(Statement statement, LogType type, long events, long bytes) {
    if (type.ignored()) {
      addIgnored(events);
    } else {
      add(statement, type.name(), Figures.weighted(events, bytes, type.weight()));
    }
  }

  public void add(Statement statement, String type, Figures figures) {
    totals.add(type, statement.level(), figures);
    rank(statement, type, figures);
  }

  /** Counts events whose text was not examined. {@code logger} is null if even that is unknown. */
  public void addShed(@Nullable String logger, Level level, LogType type, long events, long bytes) {
    if (type.ignored()) {
      addIgnored(events);
      return;
    }
    Figures figures = Figures.weighted(events, bytes, type.weight());
    totals.add(type.name(), level, figures);
    markShed(logger, level, figures);
  }

  public void addIgnored(long events) {
    ignored = Saturating.add(ignored, events);
  }

  /** Adds all of {@code other}, which stays as it is. Fold before reading the sum. */
  public void add(Summary other) {
    addTotals(other);
    addDetails(other);
  }

  public Summary copy() {
    Summary copy = new Summary();
    copy.add(this);
    return copy;
  }

  /**
   * Gives the events of these types other weights, and returns whether that changed anything.
   * Totals stay exact and bounds true, but a bound on weight may now be as wide as that on events
   * times the largest weight among the events without a row.
   */
  public boolean reweigh(Map<String, Long> weights) {
    Reweighing reweighing = new Reweighing(weights, totals, rankings.rows());
    if (!reweighing.changesAnything()) {
      return false;
    }
    totals = reweighing.totals();
    shed = reweighing.shed(shed);
    rankings.reweigh(reweighing);
    return true;
  }

  /**
   * Unites the built statements that differ in a variable only. The outcome depends on the set of
   * statements here and on {@code known}, not on where or in which order they were seen.
   *
   * @param known learned templates from elsewhere
   * @return the new id of each old one
   */
  public LongUnaryOperator fold(Collection<Statement> known) {
    Map<Long, Statement> folds = Folding.fold(statements(), known);
    LongUnaryOperator newId =
        id -> {
          Statement folded = folds.get(id);
          return folded == null ? id : folded.id();
        };
    if (!folds.isEmpty()) {
      regroup(statement -> folds.getOrDefault(statement.id(), statement));
      contexts.regroup(newId);
      surges.regroup(newId);
      requests.remap(newId);
      folds.forEach((id, folded) -> formerIds.add(id, folded.id()));
    }
    return newId;
  }

  /** Removes all built text. Ids and figures stay. */
  public void withholdBuiltText() {
    regroup(Statement::withheld);
  }

  /** From now on does without the sketches behind {@link #eventsAtMost} and {@link #neverSaw}. */
  public void forgetEvictedIds() {
    rankings.evicted().forgetIds();
  }

  /**
   * Shrinks a finished summary. Bounds stay true, but may grow past εW if that is what it takes.
   */
  public void compact(long bytesForRows, long bytesForContexts) {
    rankings.compact(bytesForRows);
    firsts.fit(bytesForRows / 8);
    contexts.fit(bytesForContexts);
  }

  long bytesOfRows() {
    return rankings.footprint() + firsts.footprint();
  }

  public boolean isEmpty() {
    return totals.isEmpty() && ignored == 0 && contexts.isEmpty();
  }

  /** Exact figures by type and level: shed events included, ignored ones not. */
  public Totals totals() {
    return totals;
  }

  public Figures shed() {
    return shed.sum();
  }

  /** The shed figures by logger and level. The empty name stands for loggers not told apart. */
  public Totals shedByLogger() {
    return shed;
  }

  public long ignored() {
    return ignored;
  }

  /** The rows, in no order. */
  public List<Row> rows() {
    return ShedShares.spread(rankings.rows(), totals, shed);
  }

  /** The statements of the rows and of the first sightings; some come twice. */
  public List<Statement> statements() {
    List<Statement> statements = new ArrayList<>(rankings.statements());
    statements.addAll(firsts.statements());
    return statements;
  }

  /** The most that a statement without a row can have, if it is of this logger and level. */
  public Figures unlistedAtMost(String logger, Level level) {
    return rankings.floor(level).plus(ShedShares.possible(shed, logger, level));
  }

  /** Exact until a row is evicted, then with a standard error of 1.6%. */
  public long distinctStatements() {
    return rankings.distinct();
  }

  public long distinctStatements(String type) {
    return rankings.distinct(type);
  }

  /** The id under which a statement counts now: its own, or that of the template it folded into. */
  public long currentId(long id) {
    return rankings.hasRow(id) ? id : formerIds.current(id);
  }

  /** How often any statement fired, also one without a row. Never under the truth. */
  public long eventsAtMost(long id) {
    long evicted = rankings.evicted().eventsAtMost(id);
    for (Row row : rows()) {
      Statement statement = row.statement();
      if (statement.id() == id) {
        long unseen = ShedShares.possible(shed, statement.logger(), statement.level()).events();
        long sketched = Saturating.add(Saturating.add(row.counted().events(), evicted), unseen);
        long upper = row.upper().events();
        return statement.origin() == Statement.Origin.LEARNED ? upper : Math.min(upper, sketched);
      }
    }
    long floor = Math.max(rankings.floor(Level.INFO).events(), rankings.floor(Level.WARN).events());
    return Saturating.add(Math.min(evicted, floor), shed().events());
  }

  /** Whether this statement has, or may once have had, a row. */
  public boolean mightHaveCounted(Statement statement) {
    long id = statement.id();
    return rankings.hasRow(id) || firsts.of(id).isPresent() || rankings.mightHaveEvicted(statement);
  }

  /** Those of {@code candidates} that provably never occurred here, in any form. */
  public List<Statement> neverSaw(Collection<Statement> candidates) {
    List<Statement> own = statements();
    List<Statement> together = new ArrayList<>(own);
    together.addAll(candidates);
    Map<Long, Statement> folds = Folding.fold(together, List.of());
    UnaryOperator<Statement> folded = statement -> folds.getOrDefault(statement.id(), statement);
    Set<Long> seen = own.stream().map(folded).map(Statement::id).collect(toSet());
    return candidates.stream()
        .filter(candidate -> !seen.contains(folded.apply(candidate).id()))
        .filter(candidate -> !mightHaveLost(candidate))
        .toList();
  }

  /** The chance that {@link #neverSaw} leaves out a statement that did not occur. */
  public double falsePositiveRate() {
    return rankings.evicted().falsePositiveRate();
  }

  /** Whether so many statements were seen that {@link #falsePositiveRate} is past its design. */
  public boolean isSaturated() {
    return rankings.evicted().isSaturated();
  }

  public FirstSightings firsts() {
    return firsts;
  }

  public ContextSummary contexts() {
    return contexts;
  }

  public Surges surges() {
    return surges;
  }

  public RequestSample requests() {
    return requests;
  }

  public void writeTo(WireOutput out) {
    out.number(ignored);
    totals.writeTo(out);
    shed.writeTo(out);
    rankings.writeTo(out);
    firsts.writeTo(out);
    contexts.writeTo(out);
    surges.writeTo(out);
    requests.writeTo(out);
    formerIds.writeTo(out);
  }

  public static Summary readFrom(WireInput in) throws WireFormatException {
    Summary summary = new Summary();
    summary.ignored = in.number();
    summary.totals.readFrom(in);
    summary.shed.readFrom(in);
    summary.rankings.readFrom(in);
    summary.firsts.readFrom(in);
    summary.contexts.readFrom(in);
    summary.surges.readFrom(in);
    summary.requests.add(RequestSample.readFrom(in));
    summary.formerIds.readFrom(in);
    return summary;
  }

  void rank(Statement statement, String type, Figures figures) {
    rankings.add(statement, type, figures);
  }

  void markShed(@Nullable String logger, Level level, Figures figures) {
    contexts.addUnexamined(figures.events());
    shed.add(logger == null ? ShedShares.ANY_LOGGER : logger, level, figures);
  }

  /** All or nothing. */
  void addTotals(Summary other) {
    Totals bothTotals = totals.plus(other.totals);
    Totals bothShed = shed.plus(other.shed);
    ignored = Saturating.add(ignored, other.ignored);
    totals = bothTotals;
    shed = bothShed;
  }

  void addDetails(Summary other) {
    rankings.add(other.rankings);
    firsts.add(other.firsts);
    contexts.add(other.contexts);
    surges.add(other.surges);
    requests.add(other.requests);
    formerIds.add(other.formerIds);
  }

  /** What was examined and is in no row. */
  Map<Level, Figures> unlisted() {
    Map<Level, Figures> unlisted = rankings.listed();
    unlisted.replaceAll((level, listed) -> totals.of(level).minus(shed.of(level)).minus(listed));
    return unlisted;
  }

  /** After a change that broke off: what is in no row, and not known to be evicted, was shed. */
  void shedUnlistedBeyond(Map<Level, Figures> evicted) {
    rankings.trim();
    contexts.addUnexamined(1);
    unlisted()
        .forEach(
            (level, unlisted) ->
                markShed(null, level, unlisted.minus(evicted.getOrDefault(level, Figures.ZERO))));
  }

  private boolean mightHaveLost(Statement statement) {
    return rankings.mightHaveEvicted(statement)
        || (!statement.isLiteral() && rankings.evicted().ofFamily(statement).events() > 0)
        || ShedShares.possible(shed, statement.logger(), statement.level()).events() > 0;
  }

  private void regroup(UnaryOperator<Statement> change) {
    rankings.regroup(change);
    firsts.regroup(change);
  }
}
