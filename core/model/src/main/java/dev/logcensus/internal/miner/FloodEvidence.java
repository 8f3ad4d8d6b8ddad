package dev.logcensus.internal.miner;

import static dev.logcensus.internal.statement.Statement.VARIABLE;

import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Decides for {@link FloodFinder} whether templates that share their first {@code head} and last
 * {@code tail} words are one statement with varying text in the middle, or many statements that
 * only begin alike.
 */
final class FloodEvidence {
  /**
   * Short middles inside a sentence are taken for names. They need as many examples as a one-word
   * variable does.
   */
  private static final int ENOUGH_NAMES = 24;

  private static final int MOST_WORDS_IN_A_NAME = 5;

  /** Different statements bring new words. Data combines the same few words in many ways. */
  private static final int ENOUGH_COMBINATIONS = 32;

  /** No logger has this many statements that begin with the same words. */
  private static final int ENOUGH_OF_ANY_KIND = 256;

  private final List<TokenizedTemplate> rows;
  private final int head;
  private final int tail;

  FloodEvidence(List<TokenizedTemplate> rows, int head, int tail) {
    this.rows = rows;
    this.head = head;
    this.tail = tail;
  }

  /**
   * Returns the templates that combine the same few words in any order, if there are so many that
   * they must be data. They have no constant text to make a pattern from.
   */
  static Set<String> freeText(Set<String> templates) {
    if (templates.size() < 2 * ENOUGH_COMBINATIONS) {
      return Set.of();
    }
    List<TokenizedTemplate> all =
        templates.stream().map(TokenizedTemplate::new).filter(row -> row.width() > 0).toList();
    // A constant word is always first or always last. Words of the data stand elsewhere too.
    Map<String, Integer> notFirst = new FloodEvidence(all, 1, 0).rowsByWord();
    Map<String, Integer> notLast = new FloodEvidence(all, 0, 1).rowsByWord();
    List<TokenizedTemplate> free =
        all.stream()
            .filter(
                row ->
                    IntStream.range(0, row.width())
                        .mapToObj(row::word)
                        .allMatch(
                            w -> notFirst.getOrDefault(w, 0) > 2 && notLast.getOrDefault(w, 0) > 2))
            .toList();
    int words = new FloodEvidence(free, 0, 0).rowsByWord().size();
    return free.size() < Math.max(2 * ENOUGH_COMBINATIONS, 2 * words)
        ? Set.of()
        : free.stream().map(TokenizedTemplate::toString).collect(Collectors.toSet());
  }

  /** Returns the pattern that unites these templates, or null if the evidence is too weak. */
  @Nullable String patternIfEnough(Set<String> learned) {
    TokenizedTemplate first = rows.get(0);
    int before = IntStream.range(0, head).map(first::constantWords).sum();
    int after =
        IntStream.range(first.width() - tail, first.width()).map(first::constantWords).sum();
    boolean framed = before > 0 && after > 0 && before + after > 2;
    boolean areNames = framed && areNames(learned);
    if (!areNames && rows.size() < ENOUGH_COMBINATIONS) {
      return null;
    }
    Map<String, Integer> uses = rowsByWord();
    boolean combined = rows.size() * 2 >= uses.size() * 3;
    if (!areNames && !combined && rows.size() < ENOUGH_OF_ANY_KIND) {
      return null;
    }
    String opening = sharedGapBefore();
    String end = first.gapBefore(first.width());
    String closing = rows.stream().allMatch(row -> row.toString().endsWith(end)) ? end : "";
    Set<String> common = new HashSet<>(uses.keySet());
    common.removeIf(word -> uses.getOrDefault(word, 0) * 10 < rows.size() * 9);
    common.remove(VARIABLE);
    Map<String, Integer> votes = new HashMap<>();
    rows.forEach(row -> votes.merge(pattern(row, common, opening, closing), 1, Integer::sum));
    // Words that nearly all middles have are kept, if they are in the same positions in most.
    for (Map.Entry<String, Integer> vote : votes.entrySet()) {
      if (!common.isEmpty() && vote.getValue() * 5 >= rows.size() * 4) {
        return vote.getKey();
      }
    }
    return before + after > 0 ? pattern(first, Set.of(), opening, closing) : null;
  }

  private boolean areNames(Set<String> learned) {
    int points = 0;
    int longer = 0;
    for (TokenizedTemplate row : rows) {
      int words = row.width() - head - tail;
      if (words <= MOST_WORDS_IN_A_NAME) {
        points += learned.contains(row.toString()) ? ENOUGH_NAMES - 4 : 1;
        longer += words > 1 ? 1 : 0;
      }
    }
    // Single words are judged by VariableDetector, which knows states from names.
    return points >= ENOUGH_NAMES && longer * 4 >= rows.size();
  }

  /** Replaces each run of middle words that are not to be kept by a variable. */
  private String pattern(TokenizedTemplate row, Set<String> kept, String opening, String closing) {
    StringBuilder pattern = new StringBuilder();
    boolean inVariable = false;
    for (int column = 0; column < row.width(); column++) {
      boolean keep =
          column < head || column >= row.width() - tail || kept.contains(row.word(column));
      if (keep) {
        pattern.append(row.withGapBefore(column));
      } else if (!inVariable) {
        pattern.append(column == head ? opening : row.gapBefore(column)).append(VARIABLE);
      }
      inVariable = !keep;
    }
    return pattern.append(inVariable ? closing : row.gapBefore(row.width())).toString();
  }

  /** Returns the punctuation that all rows have between their head and their middle. */
  private String sharedGapBefore() {
    String shared = rows.get(0).gapBefore(head);
    for (TokenizedTemplate row : rows) {
      while (!row.gapBefore(head).startsWith(shared)) {
        shared = shared.substring(0, shared.length() - 1);
      }
    }
    return shared;
  }

  /** Counts, for each word of the middles, the templates that contain it. */
  private Map<String, Integer> rowsByWord() {
    Map<String, Integer> uses = new HashMap<>();
    rows.forEach(row -> middleWords(row).forEach(word -> uses.merge(word, 1, Integer::sum)));
    return uses;
  }

  private Set<String> middleWords(TokenizedTemplate row) {
    Set<String> words = new HashSet<>();
    for (int column = head; column < row.width() - tail; column++) {
      words.add(row.word(column));
    }
    return words;
  }
}
