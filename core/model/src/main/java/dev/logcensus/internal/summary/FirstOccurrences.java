package dev.logcensus.internal.summary;

import dev.logcensus.internal.sketch.Saturating;
import dev.logcensus.internal.statement.Level;
import dev.logcensus.internal.statement.Statement;
import dev.logcensus.internal.wire.WireFormatException;
import dev.logcensus.internal.wire.WireInput;
import dev.logcensus.internal.wire.WireOutput;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;

/**
 * Records when statements were first seen, however rare they are. Each level has its own capacity,
 * largest for WARN and above, so a flood of new INFO statements cannot evict a new ERROR.
 */
public final class FirstOccurrences {
  /**
   * A statement and the wall-clock time at which it was first seen.
   *
   * @param isNew false if the baseline that the rules name may have seen it
   */
  public record First(Statement statement, String type, long millis, boolean isNew) {}

  private static final int SEVERE_CAPACITY = 256;
  private static final int ROUTINE_CAPACITY = 64;
  private static final Comparator<First> LATEST_FIRST =
      Comparator.comparingLong(First::millis)
          .reversed()
          .thenComparingLong(first -> first.statement().id());

  private final Map<Long, First> byId = new HashMap<>();
  private final int[] sizes = new int[Level.ALL.size()];
  private final long[] dropped = new long[Level.ALL.size()];

  FirstOccurrences() {}

  /** Returns the entries, the latest first. */
  public List<First> list() {
    return byId.values().stream().sorted(LATEST_FIRST).toList();
  }

  public Optional<First> of(long id) {
    return Optional.ofNullable(byId.get(id));
  }

  /** Returns how many entries of this level were evicted. */
  public long dropped(Level level) {
    return dropped[level.ordinal()];
  }

  public void add(First first) {
    Level level = first.statement().level();
    First held = byId.get(first.statement().id());
    if (held == null || first.millis() < held.millis()) {
      byId.put(first.statement().id(), first);
    }
    if (held == null && ++sizes[level.ordinal()] >= 2 * capacity(level)) {
      keepLatest(level, capacity(level));
    }
  }

  void add(FirstOccurrences other) {
    other.byId.values().forEach(this::add);
    for (int level = 0; level < dropped.length; level++) {
      dropped[level] = Saturating.add(dropped[level], other.dropped[level]);
    }
  }

  void regroup(UnaryOperator<Statement> change) {
    List<First> old = new ArrayList<>(byId.values());
    byId.clear();
    Arrays.fill(sizes, 0);
    old.forEach(
        first ->
            add(
                new First(
                    change.apply(first.statement()), first.type(), first.millis(), first.isNew())));
  }

  /** Halves the capacity of each level until all entries fit in {@code bytes}. */
  void fit(long bytes) {
    for (int halvings = 0; footprint() > bytes; halvings++) {
      for (Level level : Level.ALL) {
        keepLatest(level, capacity(level) >> halvings);
      }
    }
  }

  long footprint() {
    return byId.values().stream()
        .mapToLong(first -> 64 + TypedStatement.footprint(first.statement()))
        .sum();
  }

  List<Statement> statements() {
    return byId.values().stream().map(First::statement).toList();
  }

  void writeTo(WireOutput out) {
    out.number(byId.size());
    for (First first : list()) {
      new TypedStatement(first.statement(), first.type()).writeTo(out);
      out.number(Math.max(0, first.millis()));
      out.flag(first.isNew());
    }
    for (long count : dropped) {
      out.number(count);
    }
  }

  void readFrom(WireInput in) throws WireFormatException {
    for (int left = in.count("first occurrences", 10 * SEVERE_CAPACITY); left > 0; left--) {
      TypedStatement row = TypedStatement.readFrom(in);
      add(new First(row.statement(), row.type(), in.number(), in.flag()));
    }
    for (int level = 0; level < dropped.length; level++) {
      dropped[level] = in.number();
    }
  }

  private void keepLatest(Level level, int capacity) {
    if (sizes[level.ordinal()] <= capacity) {
      return;
    }
    byId.values().stream()
        .filter(first -> first.statement().level() == level)
        .sorted(LATEST_FIRST)
        .skip(capacity)
        .toList()
        .forEach(first -> byId.remove(first.statement().id()));
    dropped[level.ordinal()] += sizes[level.ordinal()] - capacity;
    sizes[level.ordinal()] = capacity;
  }

  private static int capacity(Level level) {
    return level.isSevere() ? SEVERE_CAPACITY : ROUTINE_CAPACITY;
  }
}
