package dev.logcensus.internal.summary;

import dev.logcensus.internal.sketch.Saturating;
import dev.logcensus.internal.sketch.Wfic;
import dev.logcensus.internal.statement.Statement;
import dev.logcensus.internal.wire.WireFormatException;
import dev.logcensus.internal.wire.WireInput;
import dev.logcensus.internal.wire.WireOutput;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.LongUnaryOperator;
import java.util.stream.IntStream;

/**
 * Keeps, for each statement, the items that were sampled most often, such as call sites or message
 * variants. Over the memory budget, the statements with the least sampled weight lose their items,
 * WARN and above last.
 */
final class SampledItems<T> {
  /** What must be known about a kind of item. */
  interface ItemKind<T> {
    /** Returns a key that is equal for items that count as one. */
    long keyOf(T item);

    /** Returns the heap bytes that the item keeps alive. */
    int footprint(T item);

    void write(T item, WireOutput out);

    T read(WireInput in) throws WireFormatException;

    /** Maps the key of each item that belongs under a more general item to that item. */
    default Map<Long, T> fold(List<T> items) {
      return Map.of();
    }
  }

  private static final int MAX_STORED_STATEMENTS = 1 << 16;
  private static final int STATEMENT_BYTES = 80;

  /** Roughly what a new statement and its first item take, without the item's own text. */
  private static final int GROWTH_BYTES = 350;

  private final ItemKind<T> kind;
  private final double epsilon;
  private final long budget;
  private final Wfic.Policy<T> keepFirst = new Wfic.Policy<>() {};
  private final Map<Long, StatementSample> byId = new HashMap<>();
  private long growth;

  /** Holds any item with a share over {@code epsilon}, in about {@code budget} bytes in all. */
  SampledItems(ItemKind<T> kind, double epsilon, long budget) {
    this.kind = kind;
    this.epsilon = epsilon;
    this.budget = budget;
  }

  void add(Statement statement, T item, long weight) {
    if (weight <= 0) {
      return;
    }
    StatementSample sample = sampleOf(statement.id(), statement.level().isSevere());
    long key = kind.keyOf(item);
    if (sample.items.find(key) < 0) {
      growth += GROWTH_BYTES + kind.footprint(item);
    }
    sample.weight = Saturating.add(sample.weight, weight);
    sample.items.add(sample.items.rowFor(key, item), 0, weight);
    if (growth > budget / 4) {
      fit(budget);
    }
  }

  void add(SampledItems<T> other) {
    other.byId.forEach(this::absorb);
    if (!other.isEmpty()) {
      fit(budget);
    }
  }

  /** Returns the statement's items, the largest share first. */
  List<Share<T>> of(long id) {
    StatementSample sample = byId.get(id);
    if (sample == null) {
      return List.of();
    }
    Wfic<T> items = sample.folded();
    List<Share<T>> shares = new ArrayList<>();
    for (int row = 0; row < items.size(); row++) {
      double share = (double) items.counted(row, 0) / Math.max(1, sample.weight);
      shares.add(new Share<>(items.item(row), Math.min(1, share)));
    }
    shares.sort(
        Comparator.<Share<T>>comparingDouble(each -> -each.share())
            .thenComparingLong(each -> kind.keyOf(each.item())));
    return shares;
  }

  boolean isEmpty() {
    return byId.isEmpty();
  }

  void clear() {
    byId.clear();
  }

  /** Moves entries to their new ids after {@link Summary#fold} has merged statements. */
  void regroup(LongUnaryOperator newId) {
    FormerIds.move(byId, newId, this::absorb);
  }

  void fit(long bytes) {
    growth = 0;
    BoundedMaps.fit(
        byId,
        Math.min(bytes, budget),
        StatementSample::footprint,
        Comparator.<StatementSample, Boolean>comparing(sample -> sample.isSevere)
            .thenComparingLong(sample -> sample.weight),
        dropped -> {});
  }

  void writeTo(WireOutput out) {
    out.map(
        byId,
        WireOutput::fixed,
        (to, sample) -> {
          to.flag(sample.isSevere);
          to.number(sample.weight);
          sample.folded().writeTo(to, kind::write);
        });
  }

  void readFrom(WireInput in) throws WireFormatException {
    for (int left = in.count("sampled statements", MAX_STORED_STATEMENTS); left > 0; left--) {
      long id = in.fixed();
      StatementSample sample = new StatementSample(in.flag());
      sample.weight = in.number();
      sample.items.readFrom(in, kind::read, kind::keyOf);
      byId.put(id, sample);
    }
  }

  private StatementSample sampleOf(long id, boolean isSevere) {
    return byId.computeIfAbsent(id, absent -> new StatementSample(isSevere));
  }

  private void absorb(long id, StatementSample other) {
    StatementSample sample = sampleOf(id, other.isSevere);
    sample.weight = Saturating.add(sample.weight, other.weight);
    sample.items.add(other.items);
  }

  /** The items of one statement, and the weight of all that were offered. */
  private final class StatementSample {
    final Wfic<T> items = new Wfic<>(epsilon, 1, keepFirst);
    final boolean isSevere;
    long weight;

    StatementSample(boolean isSevere) {
      this.isSevere = isSevere;
    }

    /**
     * Returns the items with similar ones merged. It does not change {@code items}, since several
     * threads may read one snapshot.
     */
    Wfic<T> folded() {
      Map<Long, T> folds =
          kind.fold(IntStream.range(0, items.size()).mapToObj(items::item).toList());
      if (folds.isEmpty()) {
        return items;
      }
      Wfic<T> folded = new Wfic<>(epsilon, 1, keepFirst);
      folded.add(items);
      folded.regroup(item -> folds.getOrDefault(kind.keyOf(item), item), kind::keyOf);
      return folded;
    }

    long footprint() {
      long bytes = STATEMENT_BYTES + items.footprint();
      for (int row = 0; row < items.size(); row++) {
        bytes += kind.footprint(items.item(row));
      }
      return bytes;
    }
  }
}
