package dev.logcensus.internal.aggregate;

import com.dynatrace.hash4j.hashing.Hashing;
import dev.logcensus.internal.rules.LogType;
import dev.logcensus.internal.rules.Rules;
import dev.logcensus.internal.sketch.RequestSample;
import dev.logcensus.internal.statement.Statement;
import dev.logcensus.internal.summary.ContextSummary;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Adds the values of one MDC or key-value key to the distinct counts, breakdowns and request sample
 * that the rules ask for.
 */
final class ContextKey {
  final String key;
  private final String[] distinctNames;
  private final boolean isBrokenDown;
  private final boolean namesRequests;

  /** The last hash is cached, because consecutive events of one request have the same instance. */
  private @Nullable String lastValue;

  private long lastHash;

  ContextKey(String key, Rules rules) {
    this.key = key;
    this.distinctNames =
        rules.distinct().entrySet().stream()
            .filter(named -> named.getValue().equals(key))
            .map(Map.Entry::getKey)
            .toArray(String[]::new);
    this.isBrokenDown = rules.breakdown().contains(key);
    this.namesRequests = key.equals(rules.together());
  }

  void add(
      String value,
      Statement statement,
      LogType type,
      ContextSummary contexts,
      RequestSample requests,
      long steadyMillis) {
    for (String name : distinctNames) {
      contexts.addDistinct(statement, type.name(), type.weight(), name, hash(value));
    }
    if (isBrokenDown) {
      contexts.addValue(statement, type.weight(), key, value);
    }
    if (namesRequests) {
      requests.add(hash(value), statement.id(), steadyMillis);
    }
  }

  /** Drops the cached value, so that only hashes of application data are retained. */
  void forgetValue() {
    lastValue = null;
  }

  @SuppressWarnings("ReferenceEquality") // The identity check is only a fast path.
  private long hash(String value) {
    if (value != lastValue) {
      lastHash = Hashing.komihash5_0().hashCharsToLong(value);
      lastValue = value;
    }
    return lastHash;
  }
}
