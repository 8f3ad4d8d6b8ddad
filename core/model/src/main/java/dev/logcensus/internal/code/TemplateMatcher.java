package dev.logcensus.internal.code;

import dev.logcensus.internal.statement.Statement.Origin;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Picks the template for a text among those of one logger and level. It is immutable, so any thread
 * may match, and matching allocates nothing and reads only the ends of a long text.
 *
 * <p>The matcher holds a pattern for each statement of the classes that have been read, seen or
 * not. A text gets the answer that a stack gave for the first text that fitted the same pattern
 * best. So each doubt costs one stack, and a general template such as {@code Failed <*>} cannot
 * take the events of a more specific neighbour, whichever comes first.
 *
 * <p>A statement in a class that has not been read can write a text that fits a short pattern, or
 * none. The answer for such a text therefore holds only for texts whose first value {@linkplain
 * Beginnings begins alike}.
 *
 * <p>Start with {@link #EMPTY}. If {@link #match} has no answer, call {@link TemplateFinder#find}
 * and go on with the matcher that {@link TemplateFinder#extend} returns.
 */
public final class TemplateMatcher {
  private static final int MAX_NEIGHBOURS = 512;
  private static final int MAX_PATTERNS = 2048;

  public static final TemplateMatcher EMPTY =
      new TemplateMatcher(
          List.of(),
          new PatternIndex(List.of()),
          new Beginnings[] {Beginnings.NONE, Beginnings.NONE},
          Set.of());

  private final List<Finding> statements;
  private final PatternIndex index;

  /** Two for the texts that fit no pattern, then two for each pattern. See {@link #placeOf}. */
  private final Beginnings[] answers;

  private final Set<String> surveyed;

  private TemplateMatcher(
      List<Finding> statements, PatternIndex index, Beginnings[] answers, Set<String> surveyed) {
    this.statements = statements;
    this.index = index;
    this.answers = answers;
    this.surveyed = surveyed;
  }

  /**
   * Returns the finding for a text, or null if only the stack can tell.
   *
   * @param hasArguments whether the text is a format string that came with arguments
   */
  public @Nullable Finding match(CharSequence text, boolean hasArguments) {
    int best = index.bestFor(text);
    return answers[placeOf(best, hasArguments)].answerFor(text, index.firstValueOf(best));
  }

  /**
   * Returns the likeliest finding for a text that has no match. Null if nothing fits it, and no
   * stack has shown that the logger writes text without constant words.
   */
  public @Nullable Finding closest(CharSequence text, boolean hasArguments) {
    int best = index.bestFor(text);
    Finding usual = answers[placeOf(best, hasArguments)].usualAnswer();
    if (usual != null) {
      return usual;
    }
    return best == PatternIndex.NONE
        ? answers[placeOf(best, !hasArguments)].usualAnswer()
        : statements.get(best);
  }

  /** Returns roughly the bytes that it keeps alive. */
  public int bytes() {
    return 200
        + index.bytes()
        + 160 * surveyed.size()
        + Arrays.stream(answers).distinct().mapToInt(Beginnings::bytes).sum()
        + statements.stream().mapToInt(statement -> 80 + statement.bytes()).sum();
  }

  boolean hasSurveyed(String neighbourhood) {
    return surveyed.contains(neighbourhood) || surveyed.size() >= MAX_NEIGHBOURS;
  }

  /** Learns that some classes hold these statements. */
  TemplateMatcher withNeighbours(String neighbourhood, List<Finding> neighbours) {
    Set<String> more = new HashSet<>(surveyed);
    more.add(neighbourhood);
    return withPatterns(neighbours, MAX_NEIGHBOURS, more);
  }

  /** Learns that the text is that of {@code found}. Returns this matcher if that is no news. */
  TemplateMatcher with(Finding found, String text, boolean hasArguments) {
    Finding known = match(text, hasArguments);
    if (known != null && known.template().equals(found.template())) {
      return this;
    }
    TemplateMatcher wider =
        found.origin() == Origin.TEXT ? this : withPatterns(List.of(found), MAX_PATTERNS, surveyed);
    int best = wider.index.bestFor(text);
    boolean isTelling =
        best != PatternIndex.NONE
            && found.pattern.weight() >= TextPattern.TELLING_WEIGHT
            && !found.route.provisional()
            && found.pattern.fit(text) >= wider.statements.get(best).pattern.fit(text);
    int place = placeOf(best, hasArguments);
    Beginnings[] next = wider.answers.clone();
    next[place] = next[place].with(found, text, wider.index.firstValueOf(best), isTelling);
    return new TemplateMatcher(wider.statements, wider.index, next, surveyed);
  }

  /**
   * A format string has answers of its own, so that it is not taken for built text with the same
   * words.
   */
  private static int placeOf(int pattern, boolean hasArguments) {
    return 2 * (pattern - PatternIndex.NONE) + (hasArguments ? 1 : 0);
  }

  private TemplateMatcher withPatterns(List<Finding> findings, int most, Set<String> nowSurveyed) {
    List<Finding> more = new ArrayList<>(statements);
    Set<TextPattern> patterns = new HashSet<>();
    statements.forEach(statement -> patterns.add(statement.pattern));
    for (Finding finding : findings) {
      if (more.size() < most && patterns.add(finding.pattern)) {
        more.add(finding);
      }
    }
    if (more.size() == statements.size()) {
      return new TemplateMatcher(statements, index, answers, nowSurveyed);
    }
    Beginnings[] longer = Arrays.copyOf(answers, placeOf(more.size(), false));
    Arrays.setAll(longer, at -> Objects.requireNonNullElse(longer[at], Beginnings.NONE));
    PatternIndex wider = new PatternIndex(more.stream().map(one -> one.pattern).toList());
    return new TemplateMatcher(more, wider, longer, nowSurveyed);
  }
}
