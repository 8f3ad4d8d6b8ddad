package dev.logcensus.internal.capture;

import dev.logcensus.internal.statement.CodeLocation;
import dev.logcensus.internal.statement.Level;
import java.lang.StackWalker.StackFrame;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Holds the lines of code from which the matcher of each logger and level has learned. Any thread
 * may read; only the summarizer writes.
 */
public final class KnownSites {
  private static final int MOST_HASHES = 32_768;
  private static final int ANY_LINE = -1;

  private final Set<Integer> hashes = ConcurrentHashMap.newKeySet();

  KnownSites() {}

  /**
   * Adds a line.
   *
   * @param logger the name that the logger is counted under
   * @param isWordless whether the line wrote a message without constant words
   */
  public void publish(String logger, Level level, CodeLocation site, boolean isWordless) {
    if (hashes.size() >= MOST_HASHES) {
      hashes.clear();
    }
    add(scopeOf(logger, level, false), site);
    if (isWordless) {
      add(scopeOf(logger, level, true), site);
    }
  }

  /** Names the lines of one logger and level: all of them, or only the wordless ones. */
  static int scopeOf(String logger, Level level, boolean isWordless) {
    return (logger.hashCode() * 8 + level.ordinal()) * 2 + (isWordless ? 1 : 0);
  }

  /** The class is looked up first, since finding a frame's line takes far longer. */
  boolean includes(int scope, StackFrame frame) {
    String className = frame.getDeclaringClass().getName();
    return hashes.contains(hash(scope, className, ANY_LINE))
        && hashes.contains(hash(scope, className, Math.max(0, frame.getLineNumber())));
  }

  private void add(int scope, CodeLocation site) {
    hashes.add(hash(scope, site.className(), ANY_LINE));
    hashes.add(hash(scope, site.className(), site.line()));
  }

  private static int hash(int scope, String className, int line) {
    return (1_000_003 * scope + className.hashCode()) * 0x9e3779b9 + line;
  }
}
