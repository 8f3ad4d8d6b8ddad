package dev.logcensus.internal.summary;

import dev.logcensus.internal.miner.Folding;
import dev.logcensus.internal.rules.BuiltTextPolicy;
import dev.logcensus.internal.rules.LogType;
import dev.logcensus.internal.sketch.RequestSample;
import dev.logcensus.internal.sketch.Saturating;
import dev.logcensus.internal.statement.Level;
import dev.logcensus.internal.statement.Statement;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.LongUnaryOperator;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * The central data structure: everything that is known about a period of logging, in bounded
 * memory. Summaries of any periods and JVMs add up to one with the same guarantees. Not
 * thread-safe.
 *
 * <p>Every event is in a statement's row, was evicted with a row, or was shed (counted under
 * overload without reading its text), so total = rows + evicted + shed. {@link Statement} explains
 * mined templates and folding.
 */
public final class Summary {
  private static final double COARSEST_EPSILON = 0.5;

  final Counts counts;
  final Rankings rankings;
  final FormerIds formerIds = new FormerIds();
  private final FirstOccurrences firsts = new FirstOccurrences();
  private final ContextSummary contexts = new ContextSummary();
  private final Surges surges = new Surges();
  private final RequestSample requests = new RequestSample();
  private final Sources sources = new Sources();
  private final CauseCounts causes = new CauseCounts();
  private final Variants variants = new Variants();
  private final Suppressions suppressions = new Suppressions();
  private final Outputs outputs = new Outputs();

  /** An empty summary to add others to. It takes on the finest ε among them. */
  public Summary() {
    this(COARSEST_EPSILON);
  }

  public Summary(double epsilon) {
    this(epsilon, BytesMeaning.WRITTEN);
  }

  public Summary(double epsilon, BytesMeaning bytesMeaning) {
    counts = new Counts(bytesMeaning);
    rankings = new Rankings(epsilon);
  }

  /**
   * Adds events of a statement. Bytes may come with no events, as when an asynchronous appender
   * writes them later.
   */
  public void add(Statement statement, LogType type, long events, long bytes) {
    if (type.ignored()) {
      addIgnored(events);
    } else {
      add(statement, type.name(), Figures.weighted(events, bytes, type.weight()));
    }
  }

  public void add(Statement statement, String type, Figures figures) {
    counts.totals.add(type, statement.level(), figures);
    rankings.add(statement, type, figures);
  }

  public void addIgnored(long events) {
    counts.ignored = Saturating.add(counts.ignored, events);
  }

  /** Adds all of {@code other}, which stays as it is. Fold before reading the sum. */
  public void add(Summary other) {
    counts.add(other.counts);
    addDetails(other);
  }

  public Summary copy() {
    Summary copy = new Summary();
    copy.add(this);
    return copy;
  }

  /** Replaces every weight. The caller must supply true bounds. */
  public void reweigh(WeightChange change) {
    counts.totals = change.totals();
    counts.shed = change.shed(counts.shed);
    rankings.reweigh(change);
  }

  /**
   * Unites the mined statements that differ in a variable only. The outcome depends on the set of
   * statements here and on {@code known}, not on where or in which order they were seen.
   *
   * @param known learned templates from elsewhere
   * @return the new id of each old one
   */
  public LongUnaryOperator fold(Collection<Statement> known) {
    List<Statement> all = statements();
    Map<Long, Statement> folds = new HashMap<>(Folding.fold(all, known));
    // A mined template can equal one from the code, whose row must stay as it is.
    all.stream()
        .filter(statement -> !statement.isMined())
        .map(Statement::id)
        .forEach(folds::remove);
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
      sources.items().regroup(newId);
      causes.regroup(newId);
      variants.items().regroup(newId);
      suppressions.regroup(newId);
      outputs.regroup(newId);
      folds.forEach((id, folded) -> formerIds.add(id, folded.id()));
    }
    return newId;
  }

  /** Says where the mined text of this summary may show. Until then, variants are never stored. */
  public void applyPolicy(BuiltTextPolicy policy) {
    variants.setPolicy(policy);
    if (policy == BuiltTextPolicy.WITHHOLD) {
      withholdBuiltText();
    }
  }

  /** Removes all mined text. Ids and figures stay. */
  public void withholdBuiltText() {
    regroup(Statement::withheld);
    variants.items().clear();
  }

  /** Drops the sketches behind {@link Absences} for good, to save memory. */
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
    sources.items().fit(bytesForRows);
    causes.fit(bytesForRows / 4);
    outputs.fit(bytesForRows);
    variants.items().fit(bytesForRows / 4);
  }

  public boolean isEmpty() {
    return counts.totals.isEmpty()
        && counts.ignored == 0
        && contexts.isEmpty()
        && !hasStatementDetails();
  }

  /** Returns exact figures by type and level, which include shed events but not ignored ones. */
  public Totals totals() {
    return counts.totals;
  }

  public Figures shed() {
    return counts.shed.sum();
  }

  /**
   * Returns the shed figures by logger and level. The empty name stands for loggers that were
   * unknown or too many to count separately.
   */
  public Totals shedByLogger() {
    return counts.shed;
  }

  public long ignored() {
    return counts.ignored;
  }

  public BytesMeaning bytesMeaning() {
    return counts.bytesMeaning;
  }

  public void setBytesMeaning(BytesMeaning meaning) {
    counts.bytesMeaning = meaning;
  }

  /** Whether some events come from a snapshot of format 1, whose rows were made differently. */
  public boolean hasFormat1Rows() {
    return counts.hasFormat1Rows;
  }

  /** Returns the rows, in no order. */
  public List<Row> rows() {
    return ShedShares.spread(rankings.rows(), counts.totals, counts.shed);
  }

  /** Returns the statements that have a row or a first-seen time. Some appear twice. */
  public List<Statement> statements() {
    List<Statement> statements = new ArrayList<>(rankings.statements());
    statements.addAll(firsts.statements());
    return statements;
  }

  /**
   * Returns the most that a statement without a row can have, if it is of this logger and level.
   */
  public Figures unlistedAtMost(String logger, Level level) {
    return rankings.floor(level).plus(ShedShares.possible(counts.shed, logger, level));
  }

  /**
   * Returns the number of distinct statements. It is exact until a row is evicted, and then has a
   * standard error of 1.6%.
   */
  public long distinctStatements() {
    return rankings.distinct();
  }

  public long distinctStatements(String type) {
    return rankings.distinct(type);
  }

  /**
   * Returns the id under which a statement counts now: its own, or that of the template it folded
   * into.
   */
  public long currentId(long id) {
    return rankings.hasRow(id) ? id : formerIds.current(id);
  }

  /** Whether this statement has, or may once have had, a row. */
  public boolean mightHaveCounted(Statement statement) {
    long id = statement.id();
    return rankings.hasRow(id) || firsts.of(id).isPresent() || rankings.mightHaveEvicted(statement);
  }

  public FirstOccurrences firsts() {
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

  public Sources sources() {
    return sources;
  }

  public CauseCounts causes() {
    return causes;
  }

  public Variants variants() {
    return variants;
  }

  public Suppressions suppressions() {
    return suppressions;
  }

  public Outputs outputs() {
    return outputs;
  }

  void markShed(@Nullable String logger, Level level, Figures figures) {
    contexts.addUnexamined(figures.events());
    counts.shed.add(logger == null ? Totals.ANY_LOGGER : logger, level, figures);
  }

  void addDetails(Summary other) {
    rankings.add(other.rankings);
    firsts.add(other.firsts);
    contexts.add(other.contexts);
    surges.add(other.surges);
    requests.add(other.requests);
    formerIds.add(other.formerIds);
    sources.items().add(other.sources.items());
    causes.add(other.causes);
    variants.add(other.variants);
    suppressions.add(other.suppressions);
    outputs.add(other.outputs);
  }

  private boolean hasStatementDetails() {
    return !sources.items().isEmpty()
        || !causes.isEmpty()
        || !variants.items().isEmpty()
        || !outputs.total().equals(Output.NONE)
        || !suppressions.total().equals(Suppressed.NONE);
  }

  private void regroup(UnaryOperator<Statement> change) {
    rankings.regroup(change);
    firsts.regroup(change);
  }
}
