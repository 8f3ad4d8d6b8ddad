package dev.logcensus.internal.summary;

import static java.util.Comparator.comparingLong;

import dev.logcensus.internal.statement.Statement;
import dev.logcensus.internal.wire.WireFormatException;
import dev.logcensus.internal.wire.WireInput;
import dev.logcensus.internal.wire.WireOutput;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.LongUnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Counts the events and stack traces that limits have kept out of the log, and records which
 * statements are limited now. The total is always exact, and so is each statement's figure until
 * 8,192 statements have one.
 */
public final class Suppressions {
  private static final int CAPACITY = 4096;

  private final Map<Long, Suppressed> byId = new HashMap<>();
  private final Set<Long> limited = new TreeSet<>();
  private Suppressed total = Suppressed.NONE;

  Suppressions() {}

  /** Adds to events that must also be added to the summary as usual. Null for shed events. */
  public void add(@Nullable Statement statement, Suppressed more) {
    total = total.plus(more);
    if (statement != null) {
      add(statement.id(), more);
    }
  }

  /** Marks a statement in the copy that a reader gets. Snapshot files do not keep the mark. */
  public void markLimited(long id) {
    if (limited.size() < 2 * CAPACITY) {
      limited.add(id);
    }
  }

  public Suppressed of(Statement statement) {
    return byId.getOrDefault(statement.id(), Suppressed.NONE);
  }

  public Suppressed total() {
    return total;
  }

  public boolean isLimited(Statement statement) {
    return limited.contains(statement.id());
  }

  void add(Suppressions other) {
    total = total.plus(other.total);
    other.byId.forEach(this::add);
    other.limited.forEach(this::markLimited);
  }

  /** Moves entries to their new ids after {@link Summary#fold} has merged statements. */
  void regroup(LongUnaryOperator newId) {
    FormerIds.move(byId, newId, this::add);
  }

  void writeTo(WireOutput out) {
    write(out, total);
    out.map(byId, WireOutput::fixed, Suppressions::write);
  }

  void readFrom(WireInput in) throws WireFormatException {
    total = new Suppressed(in.number(), 0, in.number());
    for (int left = in.count("suppressed statements", 2 * CAPACITY); left > 0; left--) {
      add(in.fixed(), new Suppressed(in.number(), 0, in.number()));
    }
  }

  void writeTracesTo(WireOutput out) {
    Map<Long, Suppressed> withTraces = new HashMap<>(byId);
    withTraces.values().removeIf(it -> it.traces() == 0);
    out.number(total.traces());
    out.map(withTraces, WireOutput::fixed, (to, it) -> to.number(it.traces()));
  }

  void readTracesFrom(WireInput in) throws WireFormatException {
    total = total.plus(new Suppressed(0, in.number(), 0));
    for (int left = in.count("statements with omitted traces", 2 * CAPACITY); left > 0; left--) {
      add(in.fixed(), new Suppressed(0, in.number(), 0));
    }
  }

  void writeLimitedTo(WireOutput out) {
    out.number(limited.size());
    limited.forEach(out::fixed);
  }

  void readLimitedFrom(WireInput in) throws WireFormatException {
    for (int left = in.count("limited statements", 2 * CAPACITY); left > 0; left--) {
      markLimited(in.fixed());
    }
  }

  private void add(long id, Suppressed more) {
    byId.merge(id, more, Suppressed::plus);
    BoundedMaps.prune(byId, CAPACITY, comparingLong(it -> Math.max(it.events(), it.traces())));
  }

  private static void write(WireOutput out, Suppressed suppressed) {
    out.number(suppressed.events());
    out.number(suppressed.bytesSaved());
  }
}
