package dev.logcensus.cli.merge;

import static java.util.stream.Collectors.toSet;

import dev.logcensus.internal.snapshot.Part;
import dev.logcensus.internal.snapshot.Snapshot;
import dev.logcensus.internal.snapshot.SnapshotCandidate;
import dev.logcensus.internal.snapshot.Source;
import dev.logcensus.internal.statement.Statement;
import dev.logcensus.internal.summary.Figures;
import dev.logcensus.internal.summary.Measure;
import dev.logcensus.internal.summary.Row;
import dev.logcensus.internal.summary.Summary;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.LongUnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Finds the instance that adds most to each statement. Snapshots must arrive grouped by instance,
 * so it holds only one instance's figures and each statement's leader so far, however many
 * instances there are.
 */
final class TopContributors {
  private static final int MIN_CAPACITY = 16_384;

  private final Summary sum;
  private final Map<Long, Figures> ofCurrent = new HashMap<>();
  private Map<Long, InstanceShare[]> byId = new HashMap<>();
  private @Nullable Source current;
  private int capacity = MIN_CAPACITY;

  /** Statements that leave {@code sum} are forgotten here too. */
  TopContributors(Summary sum) {
    this.sum = sum;
  }

  /** Returns a sort key that groups snapshots by instance. */
  static String instanceKey(SnapshotCandidate input) {
    return soleInstance(input.parts())
        .map(source -> source.service() + "\n" + source.instance())
        .orElse("");
  }

  /**
   * Adds a snapshot. One that covers several instances is skipped, since it no longer says which
   * logged a statement.
   */
  void add(Snapshot snapshot) {
    Source source = soleInstance(snapshot.parts()).orElse(null);
    if (source == null) {
      return;
    }
    if (!source.equals(current)) {
      finishInstance();
      current = source;
    }
    for (Row row : snapshot.summary().rows()) {
      ofCurrent.merge(row.statement().id(), row.counted(), Figures::plus);
    }
    if (ofCurrent.size() + byId.size() > capacity) {
      Set<Long> kept = sum.statements().stream().map(Statement::id).collect(toSet());
      ofCurrent.keySet().retainAll(kept);
      byId.keySet().retainAll(kept);
      capacity = Math.max(MIN_CAPACITY, 4 * kept.size());
    }
  }

  /**
   * Finishes the last instance, and moves the leaders to the ids that {@link Summary#fold} gave
   * their statements.
   */
  void finish(LongUnaryOperator newId) {
    finishInstance();
    Map<Long, InstanceShare[]> unfolded = byId;
    byId = new HashMap<>();
    unfolded.forEach(
        (id, shares) -> List.of(shares).forEach(share -> offer(newId.applyAsLong(id), share)));
  }

  Optional<InstanceShare> of(long id, Measure by) {
    return Optional.ofNullable(byId.get(id)).map(shares -> shares[by.ordinal()]);
  }

  private void finishInstance() {
    Source source = current;
    if (source != null) {
      ofCurrent.forEach(
          (id, figures) ->
              offer(id, new InstanceShare(source.service(), source.instance(), figures)));
      ofCurrent.clear();
    }
  }

  private void offer(long id, InstanceShare share) {
    InstanceShare[] best =
        byId.computeIfAbsent(id, absent -> new InstanceShare[] {share, share, share});
    for (Measure by : Measure.ALL) {
      if (share.figures().get(by) > best[by.ordinal()].figures().get(by)) {
        best[by.ordinal()] = share;
      }
    }
  }

  private static Optional<Source> soleInstance(List<Part> parts) {
    Set<Source> instances = new HashSet<>();
    parts.forEach(
        part -> instances.add(new Source(part.source().service(), part.source().instance(), 0)));
    return instances.size() == 1 ? instances.stream().findAny() : Optional.empty();
  }
}
