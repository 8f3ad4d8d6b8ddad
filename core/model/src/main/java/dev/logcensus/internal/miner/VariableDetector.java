package dev.logcensus.internal.miner;

import static dev.logcensus.internal.statement.Statement.VARIABLE;

import java.util.Iterator;
import java.util.List;
import java.util.Set;

/**
 * Decides whether the different words seen in one place are values of a variable. Each scores
 * points by how much it looks like a value, and {@link #ENOUGH} make a variable.
 */
final class VariableDetector {
  private static final int ENOUGH = 48;

  /**
   * The points for a word such as RUNNING or "stopped". It takes 48, more than a set of states has.
   */
  private static final int STATE_NAME = 1;

  /** The points for a word about which nothing else is known. It takes 24. */
  private static final int PLAIN_WORD = 2;

  /** The points for a word as in {@code owner=alice} or "for alice from". It takes four. */
  private static final int LIKELY_NAME = 12;

  /**
   * The points for {@code com.shop.Cart}, {@code lastLogin} or {@code order_items}. It takes three,
   * or two in a long text.
   */
  private static final int IDENTIFIER = 16;

  private static final int CONSTANTS_IN_A_LONG_TEXT = 5;

  /** The points for a word as in "for user alice". It takes two. */
  private static final int ANNOUNCED_NAME = 24;

  /**
   * The points for a masked value in the same place. It takes one likely name or six plain words
   * more.
   */
  private static final int MASKED_VALUE = 36;

  private static final int LONGEST_UNSPACED_NAME = 5;

  private VariableDetector() {}

  /**
   * Whether a pattern has enough constant words. With fewer it would match every sentence of its
   * length.
   */
  static boolean isAnchored(int constants, int variables) {
    return variables <= 2 * constants + 2;
  }

  /**
   * Judges one place in a pattern.
   *
   * @param row any of the rows compared, for the words around the place
   * @param constants how many words the pattern keeps
   * @param variables how many places in it vary
   */
  static boolean isVariable(
      Set<String> words, TokenizedTemplate row, int column, int constants, int variables) {
    if (words.size() == 1) {
      return words.contains(VARIABLE);
    }
    if (constants > 0 && words.contains(VARIABLE) && row.gapBefore(column).endsWith("[")) {
      return true; // This is a list of one word, and others here were longer lists.
    }
    if (ShortNames.areValues(words)) {
      return true;
    }
    int needed = ENOUGH * (constants == 0 ? 4 : variables > constants ? 2 : 1);
    boolean wellAnchored = constants >= variables + 2;
    int plain = plainWordPoints(row, column, wellAnchored);
    int identifier =
        !wellAnchored || isLabel(row, column)
            ? plain
            : constants >= CONSTANTS_IN_A_LONG_TEXT ? ANNOUNCED_NAME : IDENTIFIER;
    int points = constants > 0 && words.size() >= ENOUGH ? needed : 0;
    for (Iterator<String> each = words.iterator(); points < needed && each.hasNext(); ) {
      points += points(each.next(), plain, identifier, wellAnchored);
    }
    return points >= needed && !holdSentenceParts(words, constants);
  }

  /** Whether the words around a place announce a name, as in {@code owner=alice}. */
  static boolean expectsName(TokenizedTemplate row, int column) {
    return plainWordPoints(row, column, true) >= LIKELY_NAME;
  }

  /** Whether the words around a place announce a state, as in "status is". */
  static boolean expectsState(TokenizedTemplate row, int column) {
    return plainWordPoints(row, column, true) == STATE_NAME;
  }

  private static int points(String word, int plain, int identifier, boolean wellAnchored) {
    if (word.equals(VARIABLE)) {
      return wellAnchored ? MASKED_VALUE : PLAIN_WORD;
    }
    if (UnspacedText.isUnspaced(word)) {
      return PLAIN_WORD;
    }
    char[] text = word.toCharArray();
    int name = word.lastIndexOf('.') + 1;
    int seen = 0;
    for (int i = name; i < text.length; i++) {
      seen |= CharClasses.of(text[i]);
    }
    boolean upperCase = (seen & (CharClasses.UPPER | CharClasses.LOWER)) == CharClasses.UPPER;
    if (plain == STATE_NAME
        || (upperCase && plain != ANNOUNCED_NAME)
        || Vocabulary.isOutcome(text, name, text.length)) {
      return STATE_NAME;
    }
    return name > 0 || isCompound(text) ? Math.max(plain, identifier) : plain;
  }

  /** Whether a word is in camel case or has an underscore, as no word of a sentence has. */
  private static boolean isCompound(char[] word) {
    for (int i = 1; i < word.length; i++) {
      if (word[i] == '_'
          || (Character.isUpperCase(word[i]) && Character.isLowerCase(word[i - 1]))) {
        return true;
      }
    }
    return false;
  }

  /** Whether the word is a key, a column in a condition, or the name of the method that logs. */
  private static boolean isLabel(TokenizedTemplate row, int column) {
    String after = row.gapBefore(column + 1).stripLeading();
    return column == 0
        || row.gapBefore(column).endsWith("::")
        || (!after.isEmpty() && "=<>!:".indexOf(after.charAt(0)) >= 0)
        || row.gapBefore(column + 1).startsWith("(")
        || FieldSpans.isComparedColumn(
            (row + "\0\0\0").toCharArray(), row.start(column), row.end(column));
  }

  private static int plainWordPoints(TokenizedTemplate row, int column, boolean wellAnchored) {
    int before = row.roles(column - 1);
    int twoBefore = row.roles(column - 2);
    String gap = row.gapBefore(column);
    boolean assigned = gap.indexOf('=') >= 0;
    boolean labelled = assigned || gap.indexOf(':') >= 0;
    if ((before & Vocabulary.STATE_KEY) != 0
        || (labelled && (before & Vocabulary.MESSAGE_KEY) != 0)
        || ((before & Vocabulary.PREPOSITION) != 0 && (twoBefore & Vocabulary.STATE_KEY) != 0)) {
      return STATE_NAME;
    }
    if (!wellAnchored) {
      return PLAIN_WORD;
    }
    boolean named = (before & Vocabulary.NAMED) != 0;
    if (named && gap.equals(" ") && (twoBefore & Vocabulary.PREPOSITION) != 0) {
      return ANNOUNCED_NAME;
    }
    // "from idle to busy" is a change of state.
    boolean betweenPrepositions =
        (before & Vocabulary.AGENT) != 0
            && (row.roles(column + 1) & Vocabulary.PREPOSITION) != 0
            && !row.word(column + 1).equals("to");
    return assigned || (named && labelled) || betweenPrepositions ? LIKELY_NAME : PLAIN_WORD;
  }

  /** Whether, in text without spaces, most of the candidates still hold a recurring word. */
  private static boolean holdSentenceParts(Set<String> words, int constants) {
    List<UnspacedText> unspaced =
        words.stream().filter(UnspacedText::isUnspaced).map(UnspacedText::new).toList();
    HashCounter pairs = UnspacedText.countPairs(unspaced);
    // Many short candidates in a long sentence may be names that share a few surnames.
    boolean names =
        constants >= 5
            && words.size() >= ENOUGH
            && unspaced.stream().allMatch(word -> word.size() <= LONGEST_UNSPACED_NAME);
    int rare = Math.max(1, words.size() / (names ? 6 : 24));
    long holding = unspaced.stream().filter(word -> word.hasRecurringPair(pairs, rare)).count();
    return 2 * holding > words.size();
  }
}
