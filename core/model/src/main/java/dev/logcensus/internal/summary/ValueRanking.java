package dev.logcensus.internal.summary;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.dynatrace.hash4j.hashing.Hashing;
import dev.logcensus.internal.sketch.Saturating;
import dev.logcensus.internal.sketch.Wfic;
import dev.logcensus.internal.wire.WireFormatException;
import dev.logcensus.internal.wire.WireInput;
import dev.logcensus.internal.wire.WireOutput;
import java.util.Comparator;
import java.util.stream.IntStream;

/** The most frequent values of one context key in one statement's events. */
final class ValueRanking {
  /** Fifty rows, which is enough to name any value with a 4% share. */
  private static final double EPSILON = 0.04;

  private static final int MAX_CHARS = 64;
  private static final Wfic.Policy<String> FORGET = new Wfic.Policy<>() {};

  private final Wfic<String> values = new Wfic<>(EPSILON, 1, FORGET);
  private long events;

  void add(String value) {
    String shown =
        value.length() <= MAX_CHARS
            ? value
            : value.substring(
                0, MAX_CHARS - (Character.isLowSurrogate(value.charAt(MAX_CHARS)) ? 1 : 0));
    values.add(values.rowFor(hash(shown), shown), 0, 1);
    events = Saturating.add(events, 1);
  }

  void add(ValueRanking other) {
    values.add(other.values);
    events = Saturating.add(events, other.events);
  }

  Breakdown breakdown(boolean partial) {
    return new Breakdown(
        events,
        IntStream.range(0, values.size())
            .mapToObj(
                row ->
                    new Breakdown.Value(
                        values.item(row), values.counted(row, 0), values.error(row, 0)))
            .sorted(
                Comparator.comparingLong(Breakdown.Value::events)
                    .reversed()
                    .thenComparing(Breakdown.Value::value))
            .toList(),
        partial);
  }

  long footprint() {
    return values.footprint()
        + IntStream.range(0, values.size()).map(row -> 40 + 2 * values.item(row).length()).sum();
  }

  void writeTo(WireOutput out) {
    out.number(events);
    values.writeTo(out, (value, to) -> to.text(value));
  }

  static ValueRanking readFrom(WireInput in) throws WireFormatException {
    ValueRanking ranking = new ValueRanking();
    ranking.events = in.number();
    ranking.values.readFrom(in, WireInput::text, ValueRanking::hash);
    return ranking;
  }

  /** Hashes the stored form, in which half a surrogate pair is a question mark. */
  private static long hash(String value) {
    return Hashing.komihash5_0().hashBytesToLong(value.getBytes(UTF_8));
  }
}
