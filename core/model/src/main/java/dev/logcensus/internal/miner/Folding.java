package dev.logcensus.internal.miner;

import dev.logcensus.internal.statement.Statement;
import dev.logcensus.internal.statement.Statement.Origin;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/**
 * Merges mined statements into more general templates, which the code calls folding. For example,
 * "Hello Ann" and "Hello Bob" fold into {@code Hello <*>} once there are enough of them.
 *
 * <p>The first step compares templates with the same punctuation (a family) word by word. The
 * second, {@link FloodFolding}, unites templates that differ in a stretch of any length.
 */
public final class Folding {
  /** Where two patterns overlap, the one that says more wins. */
  static final Comparator<String> LONGEST_FIRST =
      Comparator.comparingInt(String::length).reversed().thenComparing(Comparator.naturalOrder());

  private Folding() {}

  /**
   * Applies the learned statements in both collections, and whatever can be learned from {@code
   * statements} afresh. Order plays no part, and folding the result again changes nothing. Literal
   * and withheld statements are left alone.
   *
   * @return for each id that belongs under a learned statement, that statement, which is of the
   *     same family or a {@linkplain #isFlood flood}. Its id is the same if a masked statement
   *     already had the learned template.
   */
  public static Map<Long, Statement> fold(
      Collection<Statement> statements, Collection<Statement> known) {
    Map<Long, List<Statement>> knownByFamily = byFamily(known);
    Map<Long, Statement> folded = new HashMap<>();
    byFamily(statements)
        .forEach(
            (family, members) -> {
              List<Statement> relatives = knownByFamily.getOrDefault(family, List.of());
              if (members.size() + relatives.size() > 1) {
                foldFamily(members, relatives, folded);
              }
            });
    FloodFolding.fold(statements, known, folded);
    return folded;
  }

  /**
   * Whether a learned statement unites templates of any length and punctuation, and so of many
   * families. Its variables stand for any text, and not for one word each.
   */
  public static boolean isFlood(Statement statement) {
    return statement.origin() == Origin.LEARNED
        && statement.family() == Emitter.of(statement).floodFamily();
  }

  /** Whether a statement's template was mined from text, and is there to be compared. */
  static boolean isFoldable(Statement statement) {
    return statement.isMined() && !statement.isWithheld();
  }

  private static Map<Long, List<Statement>> byFamily(Collection<Statement> statements) {
    Map<Long, List<Statement>> families = new HashMap<>();
    for (Statement statement : statements) {
      if (isFoldable(statement) && !isFlood(statement)) {
        families.computeIfAbsent(statement.family(), unused -> new ArrayList<>()).add(statement);
      }
    }
    return families;
  }

  private static void foldFamily(
      List<Statement> members, List<Statement> known, Map<Long, Statement> folded) {
    Map<String, LearnedPattern> patterns = new TreeMap<>(LONGEST_FIRST);
    for (List<Statement> source : List.of(members, known)) {
      for (Statement statement : source) {
        if (statement.origin() == Origin.LEARNED) {
          patterns.put(statement.template(), new LearnedPattern(statement));
        }
      }
    }
    Statement[] current = members.toArray(Statement[]::new);
    boolean learnedMore = true;
    while (learnedMore) {
      List<LearnedPattern> general = mostGeneral(patterns.values());
      Set<String> templates = new HashSet<>();
      for (int i = 0; i < current.length; i++) {
        current[i] = under(general, current[i]);
        templates.add(current[i].template());
      }
      learnedMore = false;
      for (String template : PatternFinder.mine(templates)) {
        learnedMore |= patterns.putIfAbsent(template, learned(members.get(0), template)) == null;
      }
    }
    for (int i = 0; i < current.length; i++) {
      if (!isSame(current[i], members.get(i))) {
        folded.put(members.get(i).id(), current[i]);
      }
    }
  }

  static boolean isSame(Statement one, Statement other) {
    return one.id() == other.id()
        && one.origin() == other.origin()
        && one.family() == other.family();
  }

  static List<LearnedPattern> mostGeneral(Collection<LearnedPattern> patterns) {
    List<LearnedPattern> general = new ArrayList<>();
    for (LearnedPattern pattern : patterns) {
      if (general.stream().noneMatch(other -> other.covers(pattern))) {
        general.removeIf(pattern::covers);
        general.add(pattern);
      }
    }
    return general;
  }

  static Statement under(List<LearnedPattern> patterns, Statement statement) {
    for (LearnedPattern pattern : patterns) {
      if (pattern.covers(statement)) {
        return pattern.statement;
      }
    }
    return statement;
  }

  private static LearnedPattern learned(Statement member, String template) {
    return new LearnedPattern(
        Statement.of(
            member.logger(),
            member.level(),
            template,
            member.exception(),
            Origin.LEARNED,
            member.family()));
  }
}
