package dev.logcensus.cli.logs;

import dev.logcensus.cli.export.CsvLines;
import dev.logcensus.internal.base.LruCache;
import dev.logcensus.internal.miner.Folding;
import dev.logcensus.internal.statement.Statement;
import dev.logcensus.internal.summary.Summary;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/**
 * Keeps the last events of each statement while a log is read, for the {@code tail} command. It
 * must keep all statements, because which of them make up the requested row is known only at the
 * end, when similar templates have been merged.
 */
public final class RecentEvents {
  private static final int LONGEST_EVENT = 1 << 16;
  private static final long MAX_BYTES = 48 << 20;
  private static final int BYTES_PER_EVENT = 200;

  private record KeptEvent(long millis, long number, String text) {}

  private static final Comparator<KeptEvent> EARLIEST_FIRST =
      Comparator.comparingLong(KeptEvent::millis).thenComparingLong(KeptEvent::number);

  private record Kept(Statement statement, List<KeptEvent> events) {}

  private final int wanted;
  private final LruCache<Long, Kept> byId;
  private long eventsBefore;

  /** Statements whose ids begin with the prefix are never evicted. */
  public RecentEvents(String idPrefix, int wanted) {
    String prefix = idPrefix.strip().toLowerCase(Locale.ROOT);
    this.byId = new LruCache<>(MAX_BYTES, kept -> kept.statement.hexId().startsWith(prefix));
    this.wanted = wanted;
  }

  /** Takes a batch that has been counted, and the statement that each kind was counted under. */
  void add(EventBatch batch, Statement[] counted) {
    int[] taken = new int[counted.length];
    Map<Long, Kept> changed = new HashMap<>();
    for (int i = batch.size - 1; i >= 0; i--) {
      int kind = batch.kindIndexes[i];
      if (kind >= 0 && taken[kind]++ < wanted) {
        Statement statement = counted[kind];
        KeptEvent event =
            new KeptEvent(
                batch.times[i],
                eventsBefore + i,
                batch.text(i, LONGEST_EVENT).replace(CsvLines.LINE_BREAK, '\n'));
        changed.computeIfAbsent(statement.id(), id -> keptOf(statement)).events.add(event);
      }
    }
    eventsBefore += batch.size;
    changed.forEach(
        (id, kept) -> {
          keepLatest(kept.events);
          byId.put(id, kept, kept.events.stream().mapToLong(RecentEvents::footprint).sum());
        });
  }

  private Kept keptOf(Statement statement) {
    Kept known = byId.get(statement.id());
    return known != null ? known : new Kept(statement, new ArrayList<>());
  }

  void clear() {
    byId.clear();
  }

  /** Returns the last events of a row, the earliest first, given all rows of the folded summary. */
  public List<String> of(long rowId, Summary folded) {
    List<Statement> all = byId.values().stream().map(Kept::statement).toList();
    Map<Long, Statement> folds = Folding.fold(all, folded.statements());
    List<KeptEvent> events = new ArrayList<>();
    for (Kept kept : byId.values()) {
      long id = kept.statement.id();
      if (folded.currentId(id) == rowId || folds.getOrDefault(id, kept.statement).id() == rowId) {
        events.addAll(kept.events);
      }
    }
    keepLatest(events);
    return events.stream().map(KeptEvent::text).toList();
  }

  private void keepLatest(List<KeptEvent> events) {
    events.sort(EARLIEST_FIRST);
    events.subList(0, Math.max(0, events.size() - wanted)).clear();
  }

  private static long footprint(KeptEvent event) {
    return BYTES_PER_EVENT + 2L * event.text.length();
  }
}
