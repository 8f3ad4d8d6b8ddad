package dev.logcensus.cli.logs;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.logcensus.internal.miner.Folding;
import dev.logcensus.internal.statement.Statement;
import dev.logcensus.internal.summary.Summary;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;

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

  private final String idPrefix;
  private final int wanted;

  /** The least recently seen statement comes first, and is evicted first. */
  private final Map<Long, Kept> byId = new LinkedHashMap<>(16, 0.75f, true);

  private long bytes;
  private long eventsBefore;

  /** Statements whose ids begin with the prefix are never evicted. */
  public RecentEvents(String idPrefix, int wanted) {
    this.idPrefix = idPrefix.strip().toLowerCase(Locale.ROOT);
    this.wanted = wanted;
  }

  /** Takes a batch that has been counted, and the statement that each kind was counted under. */
  void add(EventBatch batch, Statement[] counted) {
    int[] taken = new int[counted.length];
    Set<Long> changed = new HashSet<>();
    for (int i = batch.size - 1; i >= 0; i--) {
      int kind = batch.kindIndexes[i];
      if (kind >= 0 && taken[kind]++ < wanted) {
        Statement statement = counted[kind];
        int length = Math.min(batch.end(i) - batch.starts[i], LONGEST_EVENT);
        KeptEvent event =
            new KeptEvent(
                batch.times[i],
                eventsBefore + i,
                new String(batch.chunk.bytes(), batch.starts[i], length, UTF_8));
        byId.computeIfAbsent(statement.id(), id -> new Kept(statement, new ArrayList<>()))
            .events
            .add(event);
        changed.add(statement.id());
        bytes += footprint(event);
      }
    }
    eventsBefore += batch.size;
    changed.forEach(id -> keepLatest(requireNonNull(byId.get(id)).events));
    for (Iterator<Kept> oldest = byId.values().iterator();
        bytes > MAX_BYTES && oldest.hasNext(); ) {
      Kept kept = oldest.next();
      if (!kept.statement.hexId().startsWith(idPrefix)) {
        kept.events.forEach(event -> bytes -= footprint(event));
        oldest.remove();
      }
    }
  }

  void clear() {
    byId.clear();
    bytes = 0;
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
    List<KeptEvent> surplus = events.subList(0, Math.max(0, events.size() - wanted));
    surplus.forEach(event -> bytes -= footprint(event));
    surplus.clear();
  }

  private static long footprint(KeptEvent event) {
    return BYTES_PER_EVENT + 2L * event.text.length();
  }
}
