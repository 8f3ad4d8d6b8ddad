package dev.logcensus.snapshot;

import static java.util.Comparator.comparing;
import static java.util.Comparator.comparingLong;

import dev.logcensus.summary.Figures;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * Which of some snapshots count, so that no event counts twice. Their order plays no part.
 *
 * @param counted the earliest first
 * @param duplicates those whose every event is in a counted one
 * @param overlaps those that share some events with a counted one. A summary cannot be split, so
 *     their other events are missing, and the user must be told
 */
public record Selection(
    List<Candidate> counted, List<Candidate> duplicates, List<Candidate> overlaps) {
  private static final Comparator<Candidate> EARLIEST_FIRST =
      comparingLong(Candidate::fromMillis)
          .thenComparingLong(Candidate::toMillis)
          .thenComparingLong(input -> firstOf(input).mapToLong(p -> p.source().run()).sum())
          .thenComparingLong(input -> firstOf(input).mapToLong(Part::firstPiece).sum())
          .thenComparing(Candidate::name);

  private static final Comparator<Candidate> LARGEST_FIRST =
      comparingLong((Candidate input) -> input.total().events())
          .thenComparingLong(Candidate::pieces)
          .reversed()
          .thenComparing(EARLIEST_FIRST);

  /** Takes, whole, the inputs that reach into {@code range}. */
  public static Selection of(Collection<Candidate> inputs, TimeRange range) {
    List<Candidate> inRange =
        inputs.stream().filter(input -> input.parts().stream().anyMatch(range::meets)).toList();
    Selection bySize = greedy(inRange, LARGEST_FIRST);
    if (bySize.overlaps.isEmpty()) {
      return bySize;
    }
    // What somebody saved or merged cuts across a run's own files, which fit together without gaps.
    Selection smallFirst = greedy(inRange, LARGEST_FIRST.reversed());
    Selection byKind = greedy(inRange, comparing(Selection::isLive).thenComparing(LARGEST_FIRST));
    return Collections.max(List.of(byKind, smallFirst, bySize), comparingLong(Selection::events));
  }

  /** Loads the counted snapshots one at a time, and adds them up. */
  public Merged merge() throws IOException {
    Merger merger = new Merger();
    Leaders leaders = new Leaders(merger.sum());
    for (Candidate input : counted.stream().sorted(comparing(Leaders::turnOf)).toList()) {
      Snapshot snapshot = input.loader().load();
      merger.add(snapshot);
      leaders.add(snapshot);
    }
    leaders.finish(merger.sum().fold(List.of()));
    return new Merged(merger.snapshot(), this, leaders);
  }

  /**
   * Loads the counted snapshots one at a time, the earliest first: a time series. Those of several
   * instances overlap in time, and old ones are coarser. To match rows with those of {@link
   * #merge}, copy each summary and fold it with the merged summary's statements.
   */
  public void forEach(Consumer<Snapshot> action) throws IOException {
    for (Candidate input : counted) {
      action.accept(input.loader().load());
    }
  }

  private long events() {
    return counted.stream().map(Candidate::total).reduce(Figures.ZERO, Figures::plus).events();
  }

  private static Selection greedy(List<Candidate> inputs, Comparator<Candidate> preference) {
    Coverage coverage = new Coverage();
    List<Candidate> counted = new ArrayList<>();
    List<Candidate> rest = new ArrayList<>();
    for (Candidate input : inputs.stream().sorted(preference).toList()) {
      if (coverage.touches(input.parts())) {
        rest.add(input);
      } else {
        coverage.add(input.parts());
        counted.add(input);
      }
    }
    return new Selection(
        counted.stream().sorted(EARLIEST_FIRST).toList(),
        rest.stream().filter(input -> coverage.contains(input.parts())).toList(),
        rest.stream().filter(input -> !coverage.contains(input.parts())).toList());
  }

  private static boolean isLive(Candidate input) {
    return input.parts().stream().anyMatch(part -> part.sequence() == 0);
  }

  private static Stream<Part> firstOf(Candidate input) {
    return input.parts().stream().limit(1);
  }
}
