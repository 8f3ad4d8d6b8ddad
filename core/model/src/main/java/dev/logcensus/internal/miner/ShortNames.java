package dev.logcensus.internal.miner;

import static dev.logcensus.internal.statement.Statement.VARIABLE;

import java.util.List;
import java.util.Set;

/**
 * Recognises names of a few capitals and one digit, such as S3, EC2 and MD5. Masking keeps them,
 * since they may be all that tells two statements apart. A seat or a code can look the same, so
 * learning takes them for values at the first sign that they are.
 */
final class ShortNames {
  private static final int MOST_LETTERS = 4;
  private static final int TOO_MANY_NAMES = 4;

  private ShortNames() {}

  static boolean isOne(String word) {
    return hasShape(word.toCharArray(), 0, word.length());
  }

  /**
   * Whether the word is such a name, and no part of a list or a field. Neighbouring values become
   * one variable, so keeping a word among them would give a template that could not be folded.
   */
  static boolean standsInProse(char[] text, int start, int end) {
    if (!hasShape(text, start, end) || !CharClasses.is(text[start - 1], CharClasses.SPACE)) {
      return false;
    }
    int mark = text[end] == ':' || text[end] == ',' || text[end] == '.' ? end + 1 : end;
    if (!CharClasses.is(text[mark], CharClasses.SPACE)) {
      return false;
    }
    int next = ValueSpans.skipBlanks(text, mark);
    int letters = ValueSpans.skip(text, next, CharClasses.LOWER | CharClasses.UPPER);
    int stop = ValueSpans.skip(text, next, CharClasses.WORD | CharClasses.JOINER);
    // Only a full stop may join the next word.
    return text[next] == 0
        || text[next] == '('
        || (letters > next && (stop == letters || (stop == letters + 1 && text[letters] == '.')));
  }

  /** Whether the different words of one place show that the short names among them are values. */
  static boolean areValues(Set<String> words) {
    List<String> series =
        words.stream().filter(ShortNames::isOne).map(ShortNames::seriesOf).toList();
    return series.size() >= TOO_MANY_NAMES
        || Set.copyOf(series).size() < series.size()
        || (!series.isEmpty() && words.contains(VARIABLE));
  }

  /** DB1 and DB2 are of one series, and so are A1 and B7, as on a grid. */
  private static String seriesOf(String name) {
    return name.length() == 2 ? "" : name.substring(0, name.length() - 1);
  }

  private static boolean hasShape(char[] text, int start, int end) {
    int digit = end - 1;
    if (digit <= start || digit - start > MOST_LETTERS || text[digit] < '0' || text[digit] > '9') {
      return false;
    }
    int i = start;
    while (text[i] >= 'A' && text[i] <= 'Z') {
      i++;
    }
    return i == digit;
  }
}
