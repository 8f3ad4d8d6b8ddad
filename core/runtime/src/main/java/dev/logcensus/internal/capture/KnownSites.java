package dev.logcensus.internal.capture;

import dev.logcensus.internal.statement.CodeLocation;
import java.lang.StackWalker.StackFrame;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Holds the lines of code that the summarizer has seen to write each template. Any thread may read;
 * only the summarizer writes.
 */
public final class KnownSites {
  private static final int MOST_HASHES = 16_384;
  private static final int ANY_LINE = -1;

  private final Set<Integer> hashes = ConcurrentHashMap.newKeySet();

  KnownSites() {}

  public void publish(String template, CodeLocation site) {
    if (hashes.size() >= MOST_HASHES) {
      hashes.clear();
    }
    hashes.add(hash(template, site.className(), ANY_LINE));
    hashes.add(hash(template, site.className(), site.line()));
  }

  /** The class is looked up first, since finding a frame's line takes far longer. */
  boolean includes(String template, StackFrame frame) {
    String className = frame.getDeclaringClass().getName();
    return hashes.contains(hash(template, className, ANY_LINE))
        && hashes.contains(hash(template, className, Math.max(0, frame.getLineNumber())));
  }

  private static int hash(String template, String className, int line) {
    return (1_000_003 * template.hashCode() + className.hashCode()) * 0x9e3779b9 + line;
  }
}
