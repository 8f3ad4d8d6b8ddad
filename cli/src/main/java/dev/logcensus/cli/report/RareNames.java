package dev.logcensus.cli.report;

import dev.logcensus.internal.miner.LikelyNames;
import dev.logcensus.internal.summary.Row;
import dev.logcensus.internal.summary.Summary;
import java.util.HashMap;
import java.util.Map;

/**
 * Hides the likely names in mined templates that came too seldom to be learned as values. It
 * changes only the text that a page shows, and no id or figure.
 */
final class RareNames {
  private static final int MOST_EVENTS = 2;

  private final Map<String, Long> eventsByWord = new HashMap<>();

  RareNames(Summary summary) {
    for (Row row : summary.rows()) {
      if (row.statement().isMined()) {
        LikelyNames.wordsOf(row.statement().template())
            .forEach(word -> eventsByWord.merge(word, row.counted().events(), Long::sum));
      }
    }
  }

  String hideIn(String template) {
    return LikelyNames.hide(template, word -> eventsByWord.getOrDefault(word, 0L) <= MOST_EVENTS);
  }
}
