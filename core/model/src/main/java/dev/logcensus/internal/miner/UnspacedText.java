package dev.logcensus.internal.miner;

import static dev.logcensus.internal.statement.Statement.VARIABLE;

import java.util.Collection;

/**
 * Analyses text in a script without spaces, such as Chinese, by splitting it into units: single
 * characters, variables and runs of other scripts. Nothing marks its words, so a pair of adjacent
 * units that keeps recurring is taken to be constant text.
 */
final class UnspacedText {
  private final char[] text;
  private final int[] starts;

  /** Pair i is units i - 1 and i; the first and last pair have an edge of the text in them. */
  private final long[] pairs;

  private final int size;

  UnspacedText(String word) {
    text = word.toCharArray();
    starts = new int[text.length + 1];
    pairs = new long[text.length + 1];
    int count = 0;
    long previous = 0;
    for (int start = 0; start < text.length; start = starts[count]) {
      int end = unitEnd(start);
      long hash = TemplateTokenizer.hash(text, start, end);
      pairs[count] = TemplateTokenizer.mix(previous, hash);
      starts[++count] = end;
      previous = hash;
    }
    pairs[count] = TemplateTokenizer.mix(previous, 0);
    size = count;
  }

  static boolean isUnspaced(String word) {
    for (int i = 0; i < word.length(); i++) {
      if (CharClasses.is(word.charAt(i), CharClasses.UNSPACED)) {
        return true;
      }
    }
    return false;
  }

  /** About two characters make a word. */
  static int wordsIn(String text) {
    return (text.length() + 1) / 2;
  }

  static HashCounter countPairs(Collection<UnspacedText> words) {
    int capacity = 0;
    for (UnspacedText word : words) {
      capacity += word.size + 1;
    }
    HashCounter counter = new HashCounter(capacity);
    for (UnspacedText word : words) {
      for (int pair = 0; pair <= word.size; pair++) {
        counter.add(word.pairs[pair]);
      }
    }
    return counter;
  }

  int size() {
    return size;
  }

  String text(int from, int to) {
    return new String(text, starts[from], starts[to] - starts[from]);
  }

  boolean isConstant(int unit, HashCounter counter, int rare) {
    return !isVariable(unit) && (recurs(unit, counter, rare) || recurs(unit + 1, counter, rare));
  }

  /** Returns a hash of the constant units and the gaps between them; 0 if none is constant. */
  long frameHash(HashCounter counter, int rare) {
    long hash = 0;
    boolean gap = false;
    for (int unit = 0; unit < size; unit++) {
      boolean constant = isConstant(unit, counter, rare);
      if (constant) {
        hash =
            TemplateTokenizer.mix(
                hash, TemplateTokenizer.hash(text, starts[unit], starts[unit + 1]) + (gap ? 1 : 0));
      }
      gap = !constant;
    }
    return gap && hash != 0 ? TemplateTokenizer.mix(hash, 0) : hash;
  }

  /** Whether two neighbours inside it are seen more than {@code rare} times. */
  boolean hasRecurringPair(HashCounter counter, int rare) {
    for (int pair = 1; pair < size; pair++) {
      if (!isVariable(pair - 1) && !isVariable(pair) && recurs(pair, counter, rare)) {
        return true;
      }
    }
    return false;
  }

  private boolean recurs(int pair, HashCounter counter, int rare) {
    return counter.count(pairs[pair]) > rare;
  }

  private boolean isVariable(int unit) {
    return TemplateTokenizer.isVariableAt(text, starts[unit], text.length);
  }

  private int unitEnd(int start) {
    if (TemplateTokenizer.isVariableAt(text, start, text.length)) {
      return start + VARIABLE.length();
    }
    int end = start + Character.charCount(Character.codePointAt(text, start));
    if (!CharClasses.is(text[start], CharClasses.UNSPACED)) {
      while (end < text.length
          && !CharClasses.is(text[end], CharClasses.UNSPACED)
          && text[end] != '<') {
        end++;
      }
    }
    return end;
  }
}
