package dev.logcensus.internal.summary;

import dev.logcensus.internal.sketch.Saturating;
import dev.logcensus.internal.wire.WireFormatException;
import dev.logcensus.internal.wire.WireInput;
import dev.logcensus.internal.wire.WireOutput;
import java.util.function.ToLongFunction;

/**
 * An amount of logging in all three measures: events, bytes and weight. Sums stop at {@link
 * Long#MAX_VALUE}.
 */
public record Figures(long events, long bytes, long weight) {
  public static final Figures ZERO = new Figures(0, 0, 0);

  public static Figures of(ToLongFunction<Measure> figure) {
    return new Figures(
        figure.applyAsLong(Measure.EVENTS),
        figure.applyAsLong(Measure.BYTES),
        figure.applyAsLong(Measure.WEIGHT));
  }

  /** Returns the figures of events that all have the same weight. */
  public static Figures weighted(long events, long bytes, long weightOfEach) {
    return new Figures(events, bytes, Saturating.multiply(events, weightOfEach));
  }

  public long get(Measure measure) {
    return switch (measure) {
      case EVENTS -> events;
      case BYTES -> bytes;
      case WEIGHT -> weight;
    };
  }

  public Figures withWeight(long other) {
    return new Figures(events, bytes, other);
  }

  public Figures plus(Figures other) {
    return new Figures(
        Saturating.add(events, other.events),
        Saturating.add(bytes, other.bytes),
        Saturating.add(weight, other.weight));
  }

  /** Returns the difference, or 0 where {@code other} is larger. */
  public Figures minus(Figures other) {
    return of(measure -> Math.max(0, get(measure) - other.get(measure)));
  }

  public void writeTo(WireOutput out) {
    out.number(events);
    out.number(bytes);
    out.number(weight);
  }

  public static Figures readFrom(WireInput in) throws WireFormatException {
    return new Figures(in.number(), in.number(), in.number());
  }
}
