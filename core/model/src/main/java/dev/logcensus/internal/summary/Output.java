package dev.logcensus.internal.summary;

import dev.logcensus.internal.sketch.Saturating;
import dev.logcensus.internal.wire.WireFormatException;
import dev.logcensus.internal.wire.WireInput;
import dev.logcensus.internal.wire.WireOutput;
import java.util.HashMap;
import java.util.Map;

/**
 * What became of the events of one statement, or of all.
 *
 * @param traceBytes the part of their bytes that is stack trace
 * @param missed the events that no limit suppressed, less those that were written. It is negative
 *     where events of an earlier period were written, or suppressed ones were shipped all the same
 * @param bytesByDestination empty for log files, and for snapshots that were stored without it
 */
public record Output(long traceBytes, long missed, Map<String, Long> bytesByDestination) {
  public static final Output NONE = new Output(0, 0, Map.of());

  /** Stands for the destinations that are too many to count apart. */
  public static final String OTHER_DESTINATIONS = "(other)";

  public static final int MOST_DESTINATIONS = 64;

  public static Output ofTraces(long bytes) {
    return new Output(bytes, 0, Map.of());
  }

  Output plus(Output other) {
    Map<String, Long> both = new HashMap<>(bytesByDestination);
    other.bytesByDestination.forEach(
        (name, bytes) -> {
          boolean fits = both.size() < MOST_DESTINATIONS || both.containsKey(name);
          both.merge(fits ? name : OTHER_DESTINATIONS, bytes, Saturating::add);
        });
    return new Output(
        Saturating.add(traceBytes, other.traceBytes), missed + other.missed, Map.copyOf(both));
  }

  /** Returns the largest of its sizes, by which the least important ones are dropped. */
  long size() {
    return bytesByDestination.values().stream().reduce(traceBytes, Math::max);
  }

  long footprint() {
    return 96 + 40L * bytesByDestination.size();
  }

  void writeTo(WireOutput out) {
    out.number(traceBytes);
    out.fixed(missed);
    out.map(bytesByDestination, WireOutput::text, WireOutput::number);
  }

  static Output readFrom(WireInput in) throws WireFormatException {
    long traceBytes = in.number();
    long missed = in.fixed();
    Map<String, Long> bytes = new HashMap<>();
    for (int left = in.count("destinations", MOST_DESTINATIONS + 1); left > 0; left--) {
      // Every statement has the same few names.
      bytes.put(in.text().intern(), in.number());
    }
    return new Output(traceBytes, missed, Map.copyOf(bytes));
  }
}
