package dev.logcensus.internal.miner;

import static dev.logcensus.internal.statement.Statement.VARIABLE;
import static java.util.stream.Collectors.toSet;

import dev.logcensus.internal.statement.Statement;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Tests whether the messages behind a mined template can have been written by a given template,
 * such as a format string. Masking also takes numbers, paths and quotes out of the constant text,
 * so the given template is masked too, and then their words are lined up.
 */
public final class TemplateFit {
  /** SLF4J's and Log4j's {}, MessageFormat's {0}, and printf's %s. */
  public static final Pattern PLACEHOLDER =
      Pattern.compile("\\{\\d*(,[^{}]*)?}|%[-+#,0-9.$]*[a-zA-Z]");

  /** A variable, one character of a script without spaces, or a word. */
  private static final Pattern WORD = Pattern.compile("<\\*>|\\p{Lo}|[\\p{L}\\p{N}&&\\P{Lo}]+");

  private static final Pattern BORDER = Pattern.compile("[\\[\\]{}|]| - ");

  private static final int NO_FIT = -1;

  /** With {@code isSetOff}, a bracket, a bar or a dash stands before the word, or it is a key. */
  private record Word(String text, boolean isSetOff) {
    boolean isVariable() {
      return text.equals(VARIABLE);
    }
  }

  /** A template that is prepared once, to be tried against many mined ones. */
  public static final class Given {
    private final List<Word> words;

    public Given(String template) {
      words = masked(template);
    }
  }

  private final List<Word> mined;
  private final Set<String> minedConstants;

  /** Whether its variables may stand for constant words: they were learned, or the text was cut. */
  private final boolean isGeneral;

  public TemplateFit(Statement statement) {
    String template = statement.isWithheld() ? VARIABLE : statement.template();
    // Only the first line of a message is mined, which may end where a value opens.
    boolean isCut = template.matches("(?s).*[…{\\[(]");
    mined = wordsOf(isCut ? template + VARIABLE : template);
    minedConstants =
        mined.stream().filter(word -> !word.isVariable()).map(Word::text).collect(toSet());
    isGeneral = isCut || statement.origin() == Statement.Origin.LEARNED;
  }

  /** Whether one of the two has no constant words, so that nothing can be compared. */
  public boolean cannotTell(Given template) {
    return minedConstants.isEmpty() || template.words.stream().allMatch(Word::isVariable);
  }

  public boolean fits(Given template) {
    List<Word> given = template.words;
    // Nearly all templates fail this test, which is much quicker than lining the words up.
    if (!isGeneral
        && !given.stream()
            .allMatch(word -> word.isVariable() || minedConstants.contains(word.text))) {
      return false;
    }
    int matched = mostWordsMatched(given);
    return matched > 0 && 2L * matched >= Math.min(constants(given), constants(mined));
  }

  /**
   * Lines the words up in all ways. A facade or a layout may add text before and after the message,
   * if that is set off from it.
   */
  private int mostWordsMatched(List<Word> given) {
    // For the first i given words and the first j mined ones, the most that are matched exactly.
    int[][] matched = new int[given.size() + 1][mined.size() + 1];
    Arrays.stream(matched).forEach(row -> Arrays.fill(row, NO_FIT));
    int most = NO_FIT;
    for (int i = 0; i <= given.size(); i++) {
      for (int j = 0; j <= mined.size(); j++) {
        boolean isEdge = j == 0 || j == mined.size() || mined.get(j).isSetOff;
        int best = i == 0 && isEdge ? 0 : NO_FIT;
        if (i > 0
            && j > 0
            && matched[i - 1][j - 1] != NO_FIT
            && given.get(i - 1).text.equals(mined.get(j - 1).text)) {
          best = matched[i - 1][j - 1] + (given.get(i - 1).isVariable() ? 0 : 1);
        }
        if ((i > 0 && given.get(i - 1).isVariable())
            || (j > 0 && isGeneral && mined.get(j - 1).isVariable())) {
          best = Math.max(best, i > 0 ? matched[i - 1][j] : NO_FIT);
          best = Math.max(best, j > 0 ? matched[i][j - 1] : NO_FIT);
        }
        matched[i][j] = best;
        most = i == given.size() && isEdge ? Math.max(most, best) : most;
      }
    }
    return most;
  }

  private static List<Word> masked(String template) {
    String firstLine = template.replace("%n", "\n").strip().lines().findFirst().orElse("");
    String message = PLACEHOLDER.matcher(firstLine).replaceAll("17").replace(VARIABLE, "17");
    String masked = new Masker().mask(message, new UserMasks(List.of())).toString();
    return wordsOf(masked.endsWith("…") ? masked + VARIABLE : masked);
  }

  private static List<Word> wordsOf(String template) {
    List<Word> words = new ArrayList<>();
    Matcher word = WORD.matcher(template);
    for (int gap = 0; word.find(); gap = word.end()) {
      boolean isSetOff =
          BORDER.matcher(template.substring(gap, word.start())).find()
              || template.startsWith("=", word.end());
      words.add(new Word(word.group(), isSetOff));
    }
    return words;
  }

  private static long constants(List<Word> words) {
    return words.stream().filter(word -> !word.isVariable()).count();
  }
}
