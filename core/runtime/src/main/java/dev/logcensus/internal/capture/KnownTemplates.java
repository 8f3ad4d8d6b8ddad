package dev.logcensus.internal.capture;

import dev.logcensus.internal.code.TemplateMatcher;
import dev.logcensus.internal.statement.Level;
import java.util.Arrays;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Holds the templates that the summarizer has found in the code, so that logging threads can match
 * messages that were built at run time against them. Any thread may read; only the summarizer
 * writes.
 */
public final class KnownTemplates {
  private static final int MAX_LOGGERS = 8192;
  private static final int MAX_CONSTANTS = 16_384;

  private final Map<String, TemplateMatcher[]> byLogger = new ConcurrentHashMap<>();

  private final Set<String> constants = ConcurrentHashMap.newKeySet();

  private final KnownSites sites = new KnownSites();

  KnownTemplates() {}

  public KnownSites sites() {
    return sites;
  }

  /** Whether the code was seen to hold this message, which was logged without arguments. */
  public boolean holdsConstant(String message) {
    return constants.contains(message);
  }

  public void publishConstant(String message) {
    if (constants.size() >= MAX_CONSTANTS) {
      constants.clear();
    }
    constants.add(message);
  }

  /** A constant is the JVM's canonical instance. Interning a copy never makes the text one. */
  @SuppressWarnings("ReferenceEquality")
  public static boolean isInterned(String text) {
    return new String(text).intern() == text;
  }

  /** {@code logger} is the name as the framework has it. */
  public TemplateMatcher of(String logger, Level level) {
    TemplateMatcher[] byLevel = byLogger.get(logger);
    return byLevel == null ? TemplateMatcher.EMPTY : byLevel[level.ordinal()];
  }

  /** Past a limit of loggers, their texts are matched by the summarizer instead. */
  public void publish(String logger, Level level, TemplateMatcher matcher) {
    TemplateMatcher[] known = byLogger.get(logger);
    if (known != null || byLogger.size() < MAX_LOGGERS) {
      TemplateMatcher[] next = new TemplateMatcher[Level.ALL.size()];
      Arrays.setAll(
          next,
          at ->
              at == level.ordinal() ? matcher : known == null ? TemplateMatcher.EMPTY : known[at]);
      byLogger.put(logger, next);
    }
  }

  public void clear() {
    byLogger.clear();
  }
}
