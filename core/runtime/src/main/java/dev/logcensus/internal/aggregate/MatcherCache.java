package dev.logcensus.internal.aggregate;

import dev.logcensus.internal.code.TemplateMatcher;
import dev.logcensus.internal.statement.Level;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;

/**
 * Holds the template matcher of each logger and level, in bounded memory. The statements of one
 * that is evicted are found again, under the same ids. Not thread-safe.
 */
final class MatcherCache {
  private record LoggerLevel(String logger, Level level) {}

  /** The least recently used come first. */
  private final Map<LoggerLevel, TemplateMatcher> matchers = new LinkedHashMap<>(16, 0.75f, true);

  private final int mostMatchers;
  private final long mostBytes;
  private final Runnable onEviction;
  private long bytes;

  MatcherCache(int mostMatchers, long mostBytes, Runnable onEviction) {
    this.mostMatchers = mostMatchers;
    this.mostBytes = mostBytes;
    this.onEviction = onEviction;
  }

  TemplateMatcher get(String logger, Level level) {
    return matchers.getOrDefault(new LoggerLevel(logger, level), TemplateMatcher.EMPTY);
  }

  void put(String logger, Level level, TemplateMatcher matcher) {
    TemplateMatcher old = matchers.put(new LoggerLevel(logger, level), matcher);
    bytes += matcher.bytes() - (old == null ? 0 : old.bytes());
    if (bytes > mostBytes || matchers.size() > mostMatchers) {
      evict();
    }
  }

  /**
   * Frees only an eighth, because each statement that is lost needs a stack walk, which are few.
   */
  private void evict() {
    Iterator<TemplateMatcher> oldestFirst = matchers.values().iterator();
    while (matchers.size() > mostMatchers - mostMatchers / 8
        || (bytes > mostBytes - mostBytes / 8 && matchers.size() > 1)) {
      bytes -= oldestFirst.next().bytes();
      oldestFirst.remove();
    }
    onEviction.run();
  }
}
