package dev.logcensus.internal.snapshot;

import static java.util.Comparator.comparing;
import static java.util.Comparator.comparingLong;

import dev.logcensus.internal.summary.Figures;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * Chooses which of some snapshots to add up, so that no event counts twice. The choice does not
 * depend on their order.
 *
 * @param counted the chosen snapshots, the earliest first
 * @param duplicates those whose every event is in a counted one
 * @param overlaps those that share some events with a counted one. A summary cannot be split, so
 *     their other events are missing, and the user must be told
 */
public record SnapshotSelection(
    List<SnapshotCandidate> counted,
    List<SnapshotCandidate> duplicates,
    List<SnapshotCandidate> overlaps) {
  private static final Comparator<SnapshotCandidate> EARLIEST_FIRST =
      comparingLong(SnapshotCandidate::fromMillis)
          .thenComparingLong(SnapshotCandidate::toMillis)
          .thenComparingLong(input -> firstOf(input).mapToLong(p -> p.source().run()).sum())
          .thenComparingLong(input -> firstOf(input).mapToLong(Part::firstPiece).sum())
          .thenComparing(SnapshotCandidate::name);

  private static final Comparator<SnapshotCandidate> LARGEST_FIRST =
      comparingLong((SnapshotCandidate input) -> input.total().events())
          .thenComparingLong(SnapshotCandidate::pieces)
          .reversed()
          .thenComparing(EARLIEST_FIRST);

  /** Selects among the inputs that overlap {@code range}. Each counts whole or not at all. */
  public static SnapshotSelection of(Collection<SnapshotCandidate> inputs, TimeRange range) {
    List<SnapshotCandidate> inRange =
        inputs.stream().filter(input -> input.parts().stream().anyMatch(range::meets)).toList();
    SnapshotSelection bySize = greedy(inRange, LARGEST_FIRST);
    if (bySize.overlaps.isEmpty()) {
      return bySize;
    }
    // A snapshot that a user saved or merged can cut across a run's own files, which fit together
    // without gaps. Two other orders are tried, and the one that counts the most events wins.
    SnapshotSelection smallFirst = greedy(inRange, LARGEST_FIRST.reversed());
    SnapshotSelection byKind =
        greedy(inRange, comparing(SnapshotSelection::isLive).thenComparing(LARGEST_FIRST));
    return Collections.max(
        List.of(byKind, smallFirst, bySize), comparingLong(SnapshotSelection::events));
  }

  /** Loads the counted snapshots one at a time, and adds them up. */
  public MergeResult merge() throws IOException {
    Merger merger = new Merger();
    forEach(merger::add);
    return new MergeResult(merger.snapshot(), this);
  }

  /**
   * Loads the counted snapshots one at a time, the earliest first: a time series. Those of several
   * instances overlap in time, and old ones are coarser. To match rows with those of {@link
   * #merge}, copy each summary and fold it with the merged summary's statements.
   */
  public void forEach(Consumer<Snapshot> action) throws IOException {
    for (SnapshotCandidate input : counted) {
      action.accept(input.loader().load());
    }
  }

  private long events() {
    return counted.stream()
        .map(SnapshotCandidate::total)
        .reduce(Figures.ZERO, Figures::plus)
        .events();
  }

  private static SnapshotSelection greedy(
      List<SnapshotCandidate> inputs, Comparator<SnapshotCandidate> preference) {
    PartSet coverage = new PartSet();
    List<SnapshotCandidate> counted = new ArrayList<>();
    List<SnapshotCandidate> rest = new ArrayList<>();
    for (SnapshotCandidate input : inputs.stream().sorted(preference).toList()) {
      if (coverage.touches(input.parts())) {
        rest.add(input);
      } else {
        coverage.add(input.parts());
        counted.add(input);
      }
    }
    return new SnapshotSelection(
        counted.stream().sorted(EARLIEST_FIRST).toList(),
        rest.stream().filter(input -> coverage.contains(input.parts())).toList(),
        rest.stream().filter(input -> !coverage.contains(input.parts())).toList());
  }

  private static boolean isLive(SnapshotCandidate input) {
    return input.parts().stream().anyMatch(part -> part.sequence() == 0);
  }

  private static Stream<Part> firstOf(SnapshotCandidate input) {
    return input.parts().stream().limit(1);
  }
}
