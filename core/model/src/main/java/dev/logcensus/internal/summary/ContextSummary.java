package dev.logcensus.internal.summary;

import dev.logcensus.internal.sketch.Saturating;
import dev.logcensus.internal.statement.Statement;
import dev.logcensus.internal.wire.WireFormatException;
import dev.logcensus.internal.wire.WireInput;
import dev.logcensus.internal.wire.WireOutput;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Map;
import java.util.SortedMap;
import java.util.function.LongUnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Summarizes the MDC and key-value pairs of events: the number of distinct values for each type and
 * statement, and each statement's most frequent values. Over the memory budget, the lightest
 * statements lose their values, WARN and above last, and their later figures are marked "at least".
 */
public final class ContextSummary {
  private static final long BUDGET = 1_000_000;
  // The budget is checked once this much may have been added, at these costs in bytes.
  private static final int GROWTH_BETWEEN_CHECKS = 800_000;
  private static final int HASH_GROWTH = 32;
  private static final int VALUE_GROWTH = 200;
  private static final int CONTEXT_GROWTH = 800;

  private static final int RECENT = 4096;
  private static final int MAX_TYPES = 256;
  private static final int MAX_STORED_CONTEXTS = 20_000;
  private static final int DROPPED_BITS = 1 << 13;

  /**
   * The context of one statement. {@code mark} is its bit in {@code dropped}, which stays the same
   * if the statement is merged into another.
   */
  private record Owner(long id, int mark, boolean severe, StatementContext context) {}

  private final Map<String, DistinctValues> byType = new HashMap<>();
  private final Map<Long, Owner> byId = new HashMap<>();
  private final BitSet dropped = new BitSet(0);
  private long unexamined;

  /**
   * A direct-mapped cache of {@code byId}, used while values are added. A hit takes a third of the
   * memory loads of a map lookup.
   */
  private @Nullable Owner @Nullable [] recent;

  private @Nullable String lastType;
  private @Nullable DistinctValues lastValues;
  private int untilCheck = GROWTH_BETWEEN_CHECKS;

  ContextSummary() {}

  /** Counts a value under one of the rules' {@code distinct} names. */
  @SuppressWarnings("ReferenceEquality") // The identity check is only a fast path.
  public void addDistinct(Statement statement, String type, long weight, String name, long hash) {
    if (lastValues == null || type != lastType) {
      lastValues = distinctValuesOf(type);
      lastType = type;
    }
    lastValues.add(name, hash);
    contextOf(statement, weight, HASH_GROWTH).distinct.add(name, hash);
  }

  /** Counts a value of one of the rules' {@code breakdown} keys. */
  public void addValue(Statement statement, long weight, String key, String value) {
    contextOf(statement, weight, VALUE_GROWTH).rankingOf(key).add(value);
  }

  /** Notes events whose values were not read. */
  public void addUnexamined(long events) {
    unexamined = Saturating.add(unexamined, events);
  }

  public long unexamined() {
    return unexamined;
  }

  /**
   * Returns the distinct counts over all events. A name that no event had a value for is absent,
   * because its count is unknown and not 0.
   */
  public SortedMap<String, DistinctCount> distinct() {
    DistinctValues all = new DistinctValues();
    byType.values().forEach(all::add);
    return all.counts(unexamined > 0);
  }

  public SortedMap<String, DistinctCount> distinct(String type) {
    return byType.getOrDefault(type, new DistinctValues()).counts(unexamined > 0);
  }

  public SortedMap<String, DistinctCount> distinct(Statement statement) {
    return find(statement).distinct.counts(isPartial(statement));
  }

  public SortedMap<String, Breakdown> breakdowns(Statement statement) {
    return find(statement).breakdowns(isPartial(statement));
  }

  boolean isEmpty() {
    return byId.isEmpty() && byType.isEmpty() && unexamined == 0;
  }

  public void add(ContextSummary other) {
    other.byType.forEach((type, distinct) -> distinctValuesOf(type).add(distinct));
    other.byId.forEach(this::absorb);
    dropped.or(other.dropped);
    addUnexamined(other.unexamined);
    if (!other.byId.isEmpty()) {
      fit(BUDGET);
    }
  }

  void regroup(LongUnaryOperator newId) {
    recent = null;
    FormerIds.move(byId, newId, this::absorb);
  }

  /** Drops the lightest statements' values until the rest fit in {@code bytes}. */
  void fit(long bytes) {
    recent = null;
    untilCheck = GROWTH_BETWEEN_CHECKS;
    BoundedMaps.fit(
        byId,
        bytes,
        owner -> owner.context.footprint(),
        Comparator.comparing(Owner::severe).thenComparingLong(owner -> owner.context.weight()),
        owner -> dropped.set(owner.mark));
  }

  void writeTo(WireOutput out) {
    out.number(unexamined);
    out.bytes(dropped.toByteArray());
    out.map(byType, WireOutput::text, (to, distinct) -> distinct.writeTo(to));
    out.map(
        byId,
        WireOutput::fixed,
        (to, owner) -> {
          to.number(owner.mark);
          to.flag(owner.severe);
          owner.context.writeTo(to);
        });
  }

  void readFrom(WireInput in) throws WireFormatException {
    unexamined = in.number();
    dropped.or(BitSet.valueOf(in.bytes("bytes of flags", DROPPED_BITS / Byte.SIZE)));
    for (int left = in.count("types", MAX_TYPES); left > 0; left--) {
      distinctValuesOf(in.text()).readFrom(in);
    }
    for (int left = in.count("statements with context", MAX_STORED_CONTEXTS); left > 0; left--) {
      long id = in.fixed();
      Owner owner =
          new Owner(id, (int) (in.number() % DROPPED_BITS), in.flag(), new StatementContext());
      owner.context.readFrom(in);
      byId.put(id, owner);
    }
  }

  private void absorb(long id, Owner other) {
    byId.computeIfAbsent(
            id, absent -> new Owner(id, other.mark, other.severe, new StatementContext()))
        .context
        .add(other.context);
  }

  private StatementContext contextOf(Statement statement, long weight, int growth) {
    untilCheck -= growth;
    if (untilCheck <= 0) {
      fit(BUDGET);
    }
    if (recent == null) {
      recent = new Owner[RECENT];
    }
    int at = (int) statement.id() & (RECENT - 1);
    Owner owner = recent[at];
    if (owner == null || owner.id != statement.id()) {
      owner = byId.get(statement.id());
      if (owner == null) {
        owner =
            new Owner(
                statement.id(),
                markOf(statement),
                statement.level().isSevere(),
                new StatementContext());
        byId.put(statement.id(), owner);
        untilCheck -= CONTEXT_GROWTH;
      }
      recent[at] = owner;
    }
    owner.context.weigh(weight);
    return owner.context;
  }

  private StatementContext find(Statement statement) {
    Owner owner = byId.get(statement.id());
    return owner == null ? new StatementContext() : owner.context;
  }

  private boolean isPartial(Statement statement) {
    return unexamined > 0 || dropped.get(markOf(statement));
  }

  private DistinctValues distinctValuesOf(String type) {
    return BoundedMaps.entry(byType, type, MAX_TYPES, DistinctValues::new);
  }

  private static int markOf(Statement statement) {
    return (int) (statement.isMined() ? statement.family() : statement.id()) & (DROPPED_BITS - 1);
  }
}
