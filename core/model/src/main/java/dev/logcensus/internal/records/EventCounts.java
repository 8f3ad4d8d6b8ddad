package dev.logcensus.internal.records;

import dev.logcensus.internal.rules.LogType;
import dev.logcensus.internal.snapshot.Part;
import dev.logcensus.internal.snapshot.Snapshot;
import dev.logcensus.internal.statement.Statement;
import dev.logcensus.internal.summary.BytesMeaning;
import dev.logcensus.internal.summary.Figures;
import dev.logcensus.internal.summary.Summary;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;

/**
 * Builds a snapshot from events that were read as text. Beside the summary it keeps each sender's
 * exact totals, which become the snapshot's parts. Not thread-safe.
 *
 * @param <S> a sender, such as an instance of a service or a file
 */
public final class EventCounts<S> {
  /** What one sender added, and the times of its first and last event. */
  public record Sent(Figures total, long fromMillis, long toMillis) {
    public Sent plus(Sent other) {
      return new Sent(
          total.plus(other.total),
          Math.min(fromMillis, other.fromMillis),
          Math.max(toMillis, other.toMillis));
    }
  }

  private final Summary summary;
  private final Map<S, Sent> shares = new LinkedHashMap<>();

  public EventCounts(double epsilon, BytesMeaning bytesMeaning) {
    summary = new Summary(epsilon, bytesMeaning);
  }

  /** Counts events of one statement that happened between the two times. */
  public void add(
      S sender, Statement statement, LogType type, long events, long bytes, long from, long to) {
    summary.add(statement, type, events, bytes);
    Figures total = type.ignored() ? Figures.ZERO : Figures.weighted(events, bytes, type.weight());
    shares.merge(sender, new Sent(total, from, to), Sent::plus);
  }

  public void add(EventCounts<S> other) {
    summary.add(other.summary);
    other.shares.forEach((sender, share) -> shares.merge(sender, share, Sent::plus));
  }

  /** Returns the summary so far, for details beside the counts. */
  public Summary summary() {
    return summary;
  }

  public Map<S, Sent> shares() {
    return shares;
  }

  /**
   * Folds the summary with the {@code learned} templates, and gives each sender a part. The
   * snapshot shares the summary, so it is out of date once more is added.
   */
  public Snapshot snapshot(Collection<Statement> learned, BiFunction<S, Sent, Part> partOf) {
    List<Part> parts = new ArrayList<>();
    shares.forEach((sender, share) -> parts.add(partOf.apply(sender, share)));
    summary.fold(learned);
    return new Snapshot(parts, summary);
  }
}
