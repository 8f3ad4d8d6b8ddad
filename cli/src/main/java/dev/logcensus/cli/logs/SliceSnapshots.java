package dev.logcensus.cli.logs;

import dev.logcensus.internal.records.EventCounts;
import dev.logcensus.internal.records.EventCounts.Sent;
import dev.logcensus.internal.rules.Rules;
import dev.logcensus.internal.snapshot.Part;
import dev.logcensus.internal.snapshot.Snapshot;
import dev.logcensus.internal.statement.Statement;
import dev.logcensus.internal.summary.Figures;
import dev.logcensus.internal.summary.FirstOccurrences.First;
import dev.logcensus.internal.summary.Summary;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Turns the {@link TimeSlices} of a log into snapshots. A log covers all time from its first
 * counted event to its last, so its {@linkplain Part parts} reach to the edges of their slices, and
 * quiet slices get a part too.
 *
 * <p>A part's piece numbers, by which a merge detects overlap, are here its milliseconds. So two
 * readings of one file overlap exactly when they share time, and no event counts twice when they
 * are merged.
 */
final class SliceSnapshots {
  private final TimeSlices slices;
  private final Rules rules;
  private final Collection<Statement> learned;
  private final Map<Long, List<First>> firstsBySlice = new HashMap<>();
  private final Map<FileProgress, Sent> spans = new LinkedHashMap<>();

  /**
   * By how much the times in the slices are too late. Only a pipe's can be, and it shares no
   * slices.
   */
  private final long millisLate;

  SliceSnapshots(
      TimeSlices slices, Rules rules, Collection<Statement> learned, Collection<First> firsts) {
    this.slices = slices;
    this.rules = rules;
    this.learned = learned;

    for (EventCounts<FileProgress> counts : slices.all().values()) {
      counts.shares().forEach((file, sent) -> spans.merge(file, sent, Sent::plus));
    }
    millisLate = spans.keySet().stream().mapToLong(FileProgress::millisLate).max().orElse(0);
    for (First first : firsts) {
      firstsBySlice
          .computeIfAbsent(slices.keyOf(first.millis()), key -> new ArrayList<>())
          .add(
              new First(
                  first.statement(), first.type(), first.millis() - millisLate, first.isNew()));
    }
  }

  List<Snapshot> all() {
    List<Snapshot> snapshots = new ArrayList<>();
    long from = Long.MIN_VALUE;
    for (Map.Entry<Long, EventCounts<FileProgress>> slice : slices.all().entrySet()) {
      while (from != Long.MIN_VALUE && from < slice.getKey()) {
        // Of a long gap, only the end can be inside a window.
        long to =
            Math.max(
                slices.end(from),
                slice.getKey() - TimeSlices.MOST_SLICES * (slices.end(from) - from));
        add(snapshots, new Summary(rules.epsilon()), Map.of(), from, to);
        from = to;
      }
      Summary summary = slice.getValue().summary().copy();
      firstsBySlice.getOrDefault(slice.getKey(), List.of()).forEach(summary.firsts()::add);
      summary.fold(learned);
      summary.applyPolicy(rules.builtText());
      add(snapshots, summary, slice.getValue().shares(), from, slices.end(slice.getKey()));
      from = slices.end(slice.getKey());
    }
    return snapshots;
  }

  private void add(
      List<Snapshot> snapshots,
      Summary summary,
      Map<FileProgress, Sent> shares,
      long from,
      long to) {
    List<Part> parts = new ArrayList<>();
    spans.forEach(
        (file, span) -> {
          long start = Math.max(from, span.fromMillis()) - millisLate;
          long end = Math.min(to, span.toMillis() + 1) - millisLate;
          Sent sent = shares.get(file);
          Figures total = sent == null ? Figures.ZERO : sent.total();
          if (start < end) {
            // Without times, a longer reading of a file contains a shorter one.
            long firstPiece = file.isTimed ? start : Part.FIRST_UNTIMED_PIECE;
            long endPiece = file.isTimed ? end : firstPiece + file.events;
            parts.add(
                new Part(
                    file.source,
                    0,
                    firstPiece,
                    endPiece,
                    start,
                    Math.min(end, span.toMillis() - millisLate),
                    total));
          }
        });
    if (!parts.isEmpty()) {
      snapshots.add(new Snapshot(parts, summary));
    }
  }
}
