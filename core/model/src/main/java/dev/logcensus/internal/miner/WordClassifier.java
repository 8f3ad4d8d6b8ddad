package dev.logcensus.internal.miner;

import static dev.logcensus.internal.miner.CharClasses.CASELESS;
import static dev.logcensus.internal.miner.CharClasses.DIGIT;
import static dev.logcensus.internal.miner.CharClasses.JOINER;
import static dev.logcensus.internal.miner.CharClasses.LOWER;
import static dev.logcensus.internal.miner.CharClasses.NOT_HEX;
import static dev.logcensus.internal.miner.CharClasses.UPPER;
import static dev.logcensus.internal.miner.CharClasses.WORD;

/**
 * Decides from its shape whether a single word is a value or constant text. In the methods, {@code
 * seen} is the OR of the word's {@link CharClasses}.
 */
final class WordClassifier {
  private static final int LONGEST_NAME = 48;
  private static final int LONGEST_QUALIFIED_NAME = 120;
  private static final int LONGEST_IN_ONE_CASE = 23;
  private static final int LONGEST_IN_PROSE = 14;
  private static final int SHORTEST_TOKEN = 8;
  private static final int SHORTEST_MIXED_TOKEN = 12;

  private WordClassifier() {}

  /** Whether the punctuation at {@code at} is inside the word that began at {@code start}. */
  static boolean joins(char[] text, int start, int at) {
    boolean apostrophe = text[at] == '\'';
    if (CharClasses.is(text[at + 1], WORD)) {
      boolean pythonString = apostrophe && at == start + 1 && "ub".indexOf(text[start]) >= 0;
      return !pythonString;
    }
    int i = at;
    for (; CharClasses.is(text[i], JOINER); i++) {
      if ((text[i] == '.' && text[i + 1] == '.') || text[i] == '\'' || i > at + 3) {
        return false;
      }
    }
    return CharClasses.is(text[i], WORD);
  }

  /** Whether a word without punctuation is sure to be no value, going by its shape. */
  static boolean isPlain(int length, int seen) {
    return (seen & (DIGIT | NOT_HEX)) == NOT_HEX && length < SHORTEST_MIXED_TOKEN;
  }

  /** Whether the word at {@code start} is short, and in small letters after its first. */
  static boolean isProse(char[] text, int start) {
    int end = ValueSpans.skip(text, start, WORD);
    return end == start
        || (end - start <= LONGEST_IN_PROSE && ValueSpans.skip(text, start + 1, LOWER) == end);
  }

  /** Whether the word looks like a hash, a key or encoded data. */
  static boolean isOpaque(char[] text, int start, int end, int seen) {
    int length = end - start;
    if (length < SHORTEST_TOKEN) {
      return false;
    }
    if ((seen & NOT_HEX) == 0 || length > LONGEST_QUALIFIED_NAME) {
      return true;
    }
    if (length > LONGEST_NAME && (seen & CharClasses.DOT) == 0) {
      return true;
    }
    boolean padded =
        text[end] == '=' && text[end + 1] == '=' && !CharClasses.is(text[end + 2], WORD);
    if (padded && length % 4 == 2) {
      return true; // base64
    }
    if ((seen & (LOWER | UPPER)) != (LOWER | UPPER)) {
      return length > LONGEST_IN_ONE_CASE && (seen & (JOINER | CASELESS)) == 0;
    }
    return length >= SHORTEST_MIXED_TOKEN && hasRandomCase(text, start, end);
  }

  /** In camel case the small letters come in syllables; in base64, in ones and twos. */
  private static boolean hasRandomCase(char[] text, int start, int end) {
    int small = 0;
    int humps = 0;
    for (int i = start; i < end; i++) {
      if (CharClasses.is(text[i], LOWER)) {
        small++;
        humps += CharClasses.is(text[i + 1], UPPER) ? 1 : 0;
      }
    }
    int length = end - start;
    return humps >= 3 && small < 3 * humps && 10 * small < (length < 20 ? 6 : 7) * length;
  }

  /**
   * Whether a word with dots is a host or file name, rather than a class, a method or a setting.
   */
  static boolean isHostOrFile(char[] text, int start, int end) {
    int label = end;
    while (label > start && text[label - 1] != '.') {
      label--;
    }
    if (!CharClasses.is(text[label], LOWER) || text[end] == '(' || text[end] == '=') {
      return false;
    }
    int roles = Vocabulary.roles(text, label, end);
    boolean country =
        end - label == 2
            && label - start > 2
            && (roles & Vocabulary.OUTCOME) == 0
            && !Vocabulary.endsWith(text, end, "id");
    boolean port = text[end] == ':' && CharClasses.is(text[end + 1], DIGIT);
    return country || port || (roles & Vocabulary.ENDING) != 0 || isReversedHost(text, start, end);
  }

  /** Whether the word is the id of an application or a package, such as {@code com.shop.till}. */
  private static boolean isReversedHost(char[] text, int start, int end) {
    return (Vocabulary.endsWith(text, start + 4, "com.")
            || Vocabulary.endsWith(text, start + 4, "org."))
        && ValueSpans.skip(text, start, LOWER | CharClasses.DOT) >= end;
  }

  /** Whether the name of a day or month is followed by a number or another such name. */
  static boolean startsDate(char[] text, int end) {
    int next = ValueSpans.skipBlanks(text, text[end] == ',' ? end + 1 : end);
    return CharClasses.is(text[next], DIGIT)
        || (Vocabulary.roles(text, next, ValueSpans.skip(text, next, WORD)) & Vocabulary.CALENDAR)
            != 0;
  }

  /**
   * Whether a word with digits is a class name, such as {@code AmazonS3Exception} or {@code
   * com.shop.v2.Cart}.
   */
  static boolean isClassName(char[] text, int start, int end) {
    if (CharClasses.is(text[start], DIGIT) || !CharClasses.is(text[end - 1], LOWER)) {
      return false;
    }
    int digits = 0;
    int dots = 0;
    int name = start;
    for (int i = start; i < end; i++) {
      if (text[i] == CharClasses.HIDDEN) {
        return false;
      }
      digits += CharClasses.is(text[i], DIGIT) ? 1 : 0;
      if (text[i] == '.') {
        dots++;
        name = i + 1;
      }
    }
    boolean qualified =
        dots >= 2 && CharClasses.is(text[start], LOWER) && CharClasses.is(text[name], UPPER);
    return digits <= 2 && (qualified || Vocabulary.endsWith(text, end, "exception"));
  }
}
