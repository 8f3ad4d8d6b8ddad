package dev.logcensus.internal.summary;

import dev.logcensus.internal.sketch.Saturating;
import dev.logcensus.internal.wire.WireFormatException;
import dev.logcensus.internal.wire.WireInput;
import dev.logcensus.internal.wire.WireOutput;
import java.util.HashMap;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;

/**
 * The distinct counts and most frequent context values of one statement in a {@link
 * ContextSummary}.
 */
final class StatementContext {
  private static final int MAX_KEYS = 16;

  final DistinctValues distinct = new DistinctValues();
  private final Map<String, ValueRanking> rankings = new HashMap<>(4);
  private long weight;

  void weigh(long more) {
    weight = Saturating.add(weight, more);
  }

  long weight() {
    return weight;
  }

  ValueRanking rankingOf(String key) {
    return BoundedMaps.entry(rankings, key, MAX_KEYS, ValueRanking::new);
  }

  SortedMap<String, Breakdown> breakdowns(boolean partial) {
    SortedMap<String, Breakdown> breakdowns = new TreeMap<>();
    rankings.forEach((key, ranking) -> breakdowns.put(key, ranking.breakdown(partial)));
    return breakdowns;
  }

  void add(StatementContext other) {
    weigh(other.weight);
    distinct.add(other.distinct);
    other.rankings.forEach((key, ranking) -> rankingOf(key).add(ranking));
  }

  long footprint() {
    return 176
        + distinct.footprint()
        + rankings.values().stream().mapToLong(ValueRanking::footprint).sum();
  }

  void writeTo(WireOutput out) {
    out.number(weight);
    distinct.writeTo(out);
    out.map(rankings, WireOutput::text, (to, ranking) -> ranking.writeTo(to));
  }

  void readFrom(WireInput in) throws WireFormatException {
    weigh(in.number());
    distinct.readFrom(in);
    for (int left = in.count("breakdowns", MAX_KEYS); left > 0; left--) {
      rankingOf(in.text()).add(ValueRanking.readFrom(in));
    }
  }
}
