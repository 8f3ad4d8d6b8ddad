package dev.logcensus.internal.miner;

import static dev.logcensus.internal.miner.CharClasses.JOINER;
import static dev.logcensus.internal.miner.CharClasses.UNSPACED;
import static dev.logcensus.internal.miner.CharClasses.UPPER;
import static dev.logcensus.internal.miner.CharClasses.WORD;
import static dev.logcensus.internal.miner.ValueSpans.NONE;
import static dev.logcensus.internal.miner.ValueSpans.isOpening;
import static dev.logcensus.internal.miner.ValueSpans.skip;
import static dev.logcensus.internal.miner.ValueSpans.skipBlanks;

/**
 * Finds the end of a list in a message whose items would not be masked one by one. The methods
 * follow the conventions of {@link ValueSpans}. Lists of numbers and the like need no scanning,
 * because {@link TemplateBuffer} joins adjacent variables.
 */
final class ListScanner {
  private ListScanner() {}

  /**
   * Returns the index of the bracket that closes a list of strings, lists or objects, or the limit.
   */
  static int nestedEnd(char[] text, int open, int limit) {
    int first = skipBlanks(text, open + 1);
    char afterName = CharClasses.is(text[first], UPPER) ? text[skip(text, first, WORD)] : 0;
    if (text[first] != '{' && text[first] != '"' && !isOpening(afterName)) {
      return NONE;
    }
    int depth = 0;
    for (int i = first; i < limit; i++) {
      if (text[i] == '"') {
        i = QuotedKeys.closing(text, i, limit);
        if (i == NONE) {
          break;
        }
      } else if (text[i] == '[') {
        depth++;
      } else if (text[i] == ']' && --depth < 0) {
        return i;
      }
    }
    return limit;
  }

  /** Returns the end of SQL's {@code ?, ?, ?}, at its closing bracket or where the text was cut. */
  static int parametersEnd(char[] text, int from) {
    int i = from;
    while (text[i] == '?' || text[i] == ',' || text[i] == ' ') {
      i++;
    }
    return text[i] == ')' || text[i] == 0 ? i : NONE;
  }

  /** Returns the end of at least {@code fewest} single words with commas between them. */
  static int wordsEnd(char[] text, int from, int fewest) {
    int items = 0;
    int i = from;
    while (CharClasses.is(text[i], WORD | UNSPACED)) {
      int end = skip(text, i, WORD | UNSPACED | JOINER);
      items++;
      if (text[end] != ',' && text[end] != '、') {
        return items >= fewest ? end : NONE;
      }
      i = skipBlanks(text, end + 1);
    }
    return items >= fewest && text[i] == 0 ? i : NONE; // the text may be cut after a comma
  }

  /**
   * Returns the end of a list of words that runs from a label to the limit. Two words are as likely
   * to be prose ("status: failed, retrying"), unless the label is a plural.
   */
  static int trailingEnd(char[] text, int colon, int start, int limit) {
    boolean plural = text[colon - 1] == 's' && text[colon - 2] != 'u' && text[colon - 2] != 's';
    return wordsEnd(text, start, plural ? 2 : 3) == limit ? limit : NONE;
  }
}
