package dev.logcensus.internal.summary;

import static java.util.Comparator.comparingLong;

import dev.logcensus.internal.statement.Statement;
import dev.logcensus.internal.wire.WireFormatException;
import dev.logcensus.internal.wire.WireInput;
import dev.logcensus.internal.wire.WireOutput;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.LongUnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Records where the events went, and how much of them was stack trace. The total is always exact,
 * and so is each statement's figure until 8,192 statements have one.
 */
public final class Outputs {
  private static final int CAPACITY = 4096;

  private final Map<Long, Output> byId = new HashMap<>();
  private final Set<String> estimated = new TreeSet<>();
  private Output total = Output.NONE;
  private String unstoppable = "";

  Outputs() {}

  /** Adds to events that must also be added to the summary as usual. Null for shed events. */
  public void add(@Nullable Statement statement, Output more) {
    total = total.plus(more);
    if (statement != null) {
      add(statement.id(), more);
    }
  }

  public void markEstimated(String destination) {
    if (estimated.size() <= Output.MOST_DESTINATIONS) {
      estimated.add(destination);
    }
  }

  /** Marks a destination in the copy that a reader gets. Snapshot files do not keep the mark. */
  public void markUnstoppable(String destination) {
    unstoppable = destination;
  }

  /** Returns the destination that gets each event before any limit is asked, if there is one. */
  public Optional<String> unstoppable() {
    return Optional.of(unstoppable).filter(name -> !name.isEmpty());
  }

  public Output of(Statement statement) {
    return byId.getOrDefault(statement.id(), Output.NONE);
  }

  public Output total() {
    return total;
  }

  /** Returns the destinations of a statement's output, or of the total, the largest first. */
  public List<DestinationBytes> destinationsOf(Output output) {
    return output.bytesByDestination().entrySet().stream()
        .map(
            it ->
                new DestinationBytes(it.getKey(), it.getValue(), !estimated.contains(it.getKey())))
        .sorted(
            comparingLong(DestinationBytes::bytes).reversed().thenComparing(DestinationBytes::name))
        .toList();
  }

  void add(Outputs other) {
    total = total.plus(other.total);
    other.estimated.forEach(this::markEstimated);
    other.unstoppable().ifPresent(this::markUnstoppable);
    other.byId.forEach(this::add);
  }

  /** Moves entries to their new ids after {@link Summary#fold} has merged statements. */
  void regroup(LongUnaryOperator newId) {
    FormerIds.move(byId, newId, this::add);
  }

  void fit(long bytes) {
    BoundedMaps.fit(byId, bytes, Output::footprint, comparingLong(Output::size), dropped -> {});
  }

  void writeTo(WireOutput out) {
    total.writeTo(out);
    out.number(estimated.size());
    estimated.forEach(out::text);
    out.map(byId, WireOutput::fixed, (to, output) -> output.writeTo(to));
  }

  void readFrom(WireInput in) throws WireFormatException {
    total = Output.readFrom(in);
    for (int left = in.count("destinations", Output.MOST_DESTINATIONS + 1); left > 0; left--) {
      markEstimated(in.text());
    }
    for (int left = in.count("outputs of statements", 2 * CAPACITY); left > 0; left--) {
      add(in.fixed(), Output.readFrom(in));
    }
  }

  void writeUnstoppableTo(WireOutput out) {
    out.text(unstoppable);
  }

  void readUnstoppableFrom(WireInput in) throws WireFormatException {
    unstoppable = in.text();
  }

  private void add(long id, Output more) {
    byId.merge(id, more, Output::plus);
    BoundedMaps.prune(byId, CAPACITY, comparingLong(Output::size));
  }
}
