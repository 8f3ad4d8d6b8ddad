package dev.logcensus.internal.summary;

import dev.logcensus.internal.wire.WireFormatException;
import dev.logcensus.internal.wire.WireInput;
import dev.logcensus.internal.wire.WireOutput;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.LongUnaryOperator;

/**
 * Holds each statement's rate compared with its baseline. When summaries are merged, the strongest
 * surge is kept, with the earliest onset.
 */
public final class Surges {
  /**
   * Rates are in events a second.
   *
   * @param onsetMillis the wall-clock time at which the surge began, or 0 if there is none
   */
  public record Surge(double rate, double baseline, double factor, long onsetMillis) {
    /** Orders flagged surges above all others, and then by factor. */
    public static final Comparator<Surge> BY_STRENGTH =
        Comparator.comparing(Surge::isSurging).thenComparingDouble(Surge::factor);

    public boolean isSurging() {
      return onsetMillis > 0;
    }

    private Surge with(Surge other) {
      Surge stronger = BY_STRENGTH.compare(this, other) >= 0 ? this : other;
      return isSurging() && other.isSurging()
          ? new Surge(
              stronger.rate,
              stronger.baseline,
              stronger.factor,
              Math.min(onsetMillis, other.onsetMillis))
          : stronger;
    }
  }

  private static final int CAPACITY = 1024;

  private final Map<Long, Surge> byId = new HashMap<>();

  Surges() {}

  public Optional<Surge> of(long id) {
    return Optional.ofNullable(byId.get(id));
  }

  public long surging() {
    return byId.values().stream().filter(Surge::isSurging).count();
  }

  public void add(long id, Surge surge) {
    byId.merge(id, surge, Surge::with);
    BoundedMaps.prune(byId, CAPACITY, Surge.BY_STRENGTH);
  }

  public void clear() {
    byId.clear();
  }

  void add(Surges other) {
    other.byId.forEach(this::add);
  }

  void regroup(LongUnaryOperator newId) {
    FormerIds.move(byId, newId, this::add);
  }

  void writeTo(WireOutput out) {
    out.map(
        byId,
        WireOutput::fixed,
        (to, surge) -> {
          to.real(surge.rate);
          to.real(surge.baseline);
          to.real(surge.factor);
          to.number(Math.max(0, surge.onsetMillis));
        });
  }

  void readFrom(WireInput in) throws WireFormatException {
    for (int left = in.count("surges", 2 * CAPACITY); left > 0; left--) {
      add(in.fixed(), new Surge(in.real(), in.real(), in.real(), in.number()));
    }
  }
}
