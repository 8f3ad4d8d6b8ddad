package dev.logcensus.internal.miner;

import static dev.logcensus.internal.statement.Statement.VARIABLE;

import dev.logcensus.internal.statement.Statement;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;

/**
 * Finds floods among the templates of one {@link Emitter}. A flood is a set of many templates that
 * begin or end alike and differ in a stretch of any length, such as a name of several words or an
 * object's text. In a flood's pattern, a variable stands for any text. The result does not depend
 * on the order of the templates.
 *
 * <p>The search narrows the templates down word by word, first from the start and then from the
 * end. It stops where they fan out on both sides, if {@link FloodEvidence} finds that there are
 * enough.
 */
final class FloodFinder {
  private static final int FEWEST_TEMPLATES = 4;

  private final Set<String> learned;
  private final Set<String> patterns = new TreeSet<>();

  private FloodFinder(Set<String> learned) {
    this.learned = learned;
  }

  /**
   * Returns the patterns of the floods.
   *
   * @param learned those of the templates that already stand for many
   */
  static Set<String> mine(Set<String> templates, Set<String> learned) {
    FloodFinder finder = new FloodFinder(learned);
    finder.uniteNamesOfAnyLength();
    if (templates.size() >= FEWEST_TEMPLATES) {
      finder.narrowStart(new TreeSet<>(templates).stream().map(TokenizedTemplate::new).toList(), 0);
    }
    finder.patterns.remove(VARIABLE);
    return finder.patterns;
  }

  /** Whether this is the row for an emitter's free text, which has no constant part. */
  static boolean isFreeText(Statement statement) {
    return statement.template().equals(VARIABLE) && Folding.isFlood(statement);
  }

  /** Returns the constant text around the variables of a pattern. */
  static String[] partsOf(String pattern) {
    return pattern.split("<\\*>", -1);
  }

  /** Whether a template has the parts in order, with some text for each variable between them. */
  static boolean covers(String[] parts, String template) {
    int last = parts.length - 1;
    if (last == 0 || !template.startsWith(parts[0]) || !template.endsWith(parts[last])) {
      return false;
    }
    int at = parts[0].length();
    for (int i = 1; i < last; i++) {
      int found = template.indexOf(parts[i], at + 1);
      if (found < 0) {
        return false;
      }
      at = found + parts[i].length();
    }
    return at < template.length() - parts[last].length();
  }

  /**
   * Unites patterns such as {@code Hello <*>} and {@code Hello <*> <*>}, which were each learned
   * from many names.
   */
  private void uniteNamesOfAnyLength() {
    Set<String> shortened = new HashSet<>();
    for (String template : learned) {
      String pattern = joinVariables(template);
      if (!shortened.add(pattern)) {
        patterns.add(pattern);
      }
    }
  }

  private void narrowStart(List<TokenizedTemplate> rows, int head) {
    List<TokenizedTemplate> longer = rows.stream().filter(row -> row.width() > head).toList();
    Collection<List<TokenizedTemplate>> branches = split(longer, row -> row.withGapBefore(head));
    if (fansOut(branches, longer.size()) && narrowEnd(longer, head, 0)) {
      return;
    }
    for (List<TokenizedTemplate> branch : branches) {
      if (branch.size() >= FEWEST_TEMPLATES) {
        narrowStart(branch, head + 1);
      }
    }
  }

  /** Returns whether all of these rows were one flood. */
  private boolean narrowEnd(List<TokenizedTemplate> rows, int head, int tail) {
    List<TokenizedTemplate> longer =
        rows.stream().filter(row -> row.width() > head + tail).toList();
    Collection<List<TokenizedTemplate>> branches =
        split(longer, row -> row.withGapAfter(row.width() - 1 - tail));
    if (fansOut(branches, longer.size())
        && fansOut(split(longer, row -> row.withGapBefore(head)), longer.size())) {
      String pattern = new FloodEvidence(longer, head, tail).patternIfEnough(learned);
      if (pattern != null) {
        patterns.add(joinVariables(pattern));
        return true;
      }
    }
    for (List<TokenizedTemplate> branch : branches) {
      if (branch.size() >= FEWEST_TEMPLATES) {
        narrowEnd(branch, head, tail + 1);
      }
    }
    return false;
  }

  /**
   * Whether the branches are varied enough to be data. Two branches may be two outcomes, and one
   * that dominates is part of the constant text.
   */
  private static boolean fansOut(Collection<List<TokenizedTemplate>> branches, int rows) {
    return branches.size() > 2 && branches.stream().allMatch(it -> it.size() * 5 <= rows * 3);
  }

  private static Collection<List<TokenizedTemplate>> split(
      List<TokenizedTemplate> rows, Function<TokenizedTemplate, String> key) {
    Map<String, List<TokenizedTemplate>> branches = new HashMap<>();
    for (TokenizedTemplate row : rows) {
      branches.computeIfAbsent(key.apply(row), unused -> new ArrayList<>()).add(row);
    }
    return branches.values();
  }

  private static String joinVariables(String template) {
    String joined = template;
    while (joined.contains(VARIABLE + " " + VARIABLE)) {
      joined = joined.replace(VARIABLE + " " + VARIABLE, VARIABLE);
    }
    return joined;
  }
}
