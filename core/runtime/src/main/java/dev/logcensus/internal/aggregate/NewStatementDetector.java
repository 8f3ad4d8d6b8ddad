package dev.logcensus.internal.aggregate;

import dev.logcensus.internal.statement.Statement;
import dev.logcensus.internal.summary.FirstSightings;
import dev.logcensus.internal.summary.FirstSightings.First;
import dev.logcensus.internal.summary.Summary;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Decides which first sightings are new. While a baseline is being read, they wait for it. */
final class NewStatementDetector {
  private final CensusListener news;
  private UnaryOperator<List<Statement>> neverSeen = UnaryOperator.identity();
  private @Nullable FirstSightings waiting;

  NewStatementDetector(CensusListener news) {
    this.news = news;
  }

  void awaitBaseline() {
    if (waiting == null) {
      waiting = new Summary().firsts();
    }
  }

  /**
   * Ends the wait.
   *
   * @param neverSeen picks the new ones out of some statements
   * @param into gets the sightings that waited
   */
  void judgeBy(UnaryOperator<List<Statement>> neverSeen, FirstSightings into) {
    this.neverSeen = neverSeen;
    List<First> waited = waiting == null ? List.of() : waiting.list();
    waiting = null;
    note(waited, into);
  }

  void note(List<First> firsts, FirstSightings into) {
    if (waiting != null) {
      firsts.forEach(waiting::add);
    } else if (!firsts.isEmpty()) {
      Set<Statement> novel =
          Set.copyOf(neverSeen.apply(firsts.stream().map(First::statement).toList()));
      for (First first : firsts) {
        boolean isNew = novel.contains(first.statement());
        First judged = new First(first.statement(), first.type(), first.millis(), isNew);
        into.add(judged);
        if (isNew) {
          news.newStatement(judged);
        }
      }
    }
  }
}
