package dev.logcensus.internal.aggregate;

import dev.logcensus.internal.miner.GeneratedNames;
import dev.logcensus.internal.rules.LogType;
import dev.logcensus.internal.rules.Rules;
import dev.logcensus.internal.statement.Level;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Caches the normalized name and log type of recent loggers. Its size is fixed, so generated logger
 * names cannot grow it.
 */
final class LoggerCache {
  /** One logger at one level. */
  static final class CachedLogger {
    private final String raw;
    final Level level;
    final String name;
    final LogType type;

    /** How many consecutive messages in this tick were built at run time. */
    int builtInARow;

    private CachedLogger(String raw, Level level, Rules rules) {
      this.raw = raw;
      this.level = level;
      this.name = GeneratedNames.logger(raw);
      this.type = rules.classify(raw, level);
    }
  }

  private final @Nullable CachedLogger[] cache = new CachedLogger[4096];
  private Rules rules = Rules.DEFAULT;

  void use(Rules newRules) {
    rules = newRules;
    Arrays.fill(cache, null);
  }

  CachedLogger of(String raw, Level level) {
    int hash = (raw.hashCode() + level.ordinal()) * 0x9e3779b9;
    int at = hash >>> 20;
    CachedLogger entry = cache[at];
    if (entry == null || entry.level != level || !entry.raw.equals(raw)) {
      entry = new CachedLogger(raw, level, rules);
      cache[at] = entry;
    }
    return entry;
  }

  void endTick() {
    for (CachedLogger entry : cache) {
      if (entry != null) {
        entry.builtInARow = 0;
      }
    }
  }
}
