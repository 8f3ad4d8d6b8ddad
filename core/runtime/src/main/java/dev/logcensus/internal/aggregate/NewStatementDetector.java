package dev.logcensus.internal.aggregate;

import dev.logcensus.internal.known.KnownStatements;
import dev.logcensus.internal.snapshot.Baseline;
import dev.logcensus.internal.statement.Cause;
import dev.logcensus.internal.statement.CodeLocation;
import dev.logcensus.internal.statement.Statement;
import dev.logcensus.internal.summary.CauseCount;
import dev.logcensus.internal.summary.FirstOccurrences;
import dev.logcensus.internal.summary.FirstOccurrences.First;
import dev.logcensus.internal.summary.Row;
import dev.logcensus.internal.summary.Summary;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Decides which statements, and which exception causes under known statements, are new. While a
 * baseline is being read, the candidates wait for it. Not thread-safe.
 */
final class NewStatementDetector {
  private static final int MAX_CAUSES = 8192;
  private static final int MAX_WAITING = 2048;

  /**
   * A statement that this run sees for the first time, or sees with some causes for the first time.
   */
  private record Occurrence(
      Row row,
      boolean isFirst,
      List<CauseCount> causes,
      @Nullable CodeLocation source,
      long millis) {}

  private final CensusListener listener;

  /** Hashes of statement and cause. Once it is full, no cause is called new. */
  private final Set<Long> seenCauses = new HashSet<>();

  private Baseline baseline = KnownStatements.NONE;
  private @Nullable List<Occurrence> waiting;

  NewStatementDetector(CensusListener listener) {
    this.listener = listener;
  }

  void awaitBaseline() {
    if (waiting == null) {
      waiting = new ArrayList<>();
    }
  }

  /** Ends the wait, and records in {@code into} the first occurrences that waited. */
  void judgeBy(Baseline newBaseline, FirstOccurrences into) {
    baseline = newBaseline;
    List<Occurrence> waited = waiting == null ? List.of() : waiting;
    waiting = null;
    judge(waited, into);
  }

  /**
   * Records what is new in the summary of one interval. {@code firsts} are those of its rows that
   * were never counted before.
   */
  void examine(List<Row> rows, List<Row> firsts, long wallMillis, Summary piece) {
    Set<Long> firstIds =
        firsts.stream().map(row -> row.statement().id()).collect(Collectors.toSet());
    List<Occurrence> occurrences = new ArrayList<>();
    for (Row row : rows) {
      Statement statement = row.statement();
      boolean isFirst = firstIds.contains(statement.id());
      List<CauseCount> causes =
          statement.exception() == null ? List.of() : unseenCauses(statement, piece);
      if (isFirst || !causes.isEmpty()) {
        occurrences.add(
            new Occurrence(
                row, isFirst, causes, piece.sources().main(statement).orElse(null), wallMillis));
      }
    }
    if (waiting == null) {
      judge(occurrences, piece.firsts());
      return;
    }
    waiting.addAll(occurrences);
    if (waiting.size() > MAX_WAITING) {
      waiting.sort(
          Comparator.comparing((Occurrence occurrence) -> occurrence.row.statement().level())
              .reversed());
      waiting.subList(MAX_WAITING, waiting.size()).clear();
    }
  }

  private List<CauseCount> unseenCauses(Statement statement, Summary piece) {
    List<CauseCount> unseen = new ArrayList<>(0);
    for (CauseCount count : piece.causes().of(statement)) {
      Cause cause = count.cause();
      long ofClass = statement.id() + cause.exception().hashCode();
      // The JVM leaves the stack trace out of an exception that it throws often.
      if (seenCauses.size() < MAX_CAUSES
          && seenCauses.add(cause.at() == null ? ofClass : statement.id() ^ cause.id())) {
        seenCauses.add(ofClass);
        unseen.add(count);
      }
    }
    return unseen;
  }

  private void judge(List<Occurrence> occurrences, FirstOccurrences into) {
    List<Statement> firsts =
        occurrences.stream()
            .filter(Occurrence::isFirst)
            .map(occurrence -> occurrence.row.statement())
            .toList();
    Set<Statement> novel = firsts.isEmpty() ? Set.of() : Set.copyOf(baseline.neverSaw(firsts));
    for (Occurrence occurrence : occurrences) {
      Statement statement = occurrence.row.statement();
      boolean isNewStatement = occurrence.isFirst && novel.contains(statement);
      List<CauseCount> newCauses =
          isNewStatement
              ? List.of()
              : occurrence.causes.stream()
                  .filter(count -> baseline.neverSaw(statement, count.cause()))
                  .toList();
      First first =
          new First(
              statement,
              occurrence.row.type(),
              occurrence.millis,
              isNewStatement || !newCauses.isEmpty());
      if (occurrence.isFirst || first.isNew()) {
        into.add(first);
      }
      if (isNewStatement) {
        listener.newStatement(first, occurrence.source);
      }
      newCauses.forEach(cause -> listener.newCause(first, cause, occurrence.source));
    }
  }
}
