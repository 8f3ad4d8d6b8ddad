package dev.logcensus.internal.miner;

import static dev.logcensus.internal.statement.Statement.VARIABLE;

/**
 * Splits a template into words and the punctuation between them, and hashes and matches templates.
 * A variable is a word or part of one, and a run of text without spaces is one word. Learning
 * changes only words, so the punctuation decides a template's family: the templates that it can be
 * merged with.
 */
final class TemplateTokenizer {
  private static final int LETTER = CharClasses.WORD | CharClasses.UNSPACED;

  private TemplateTokenizer() {}

  static boolean isVariableAt(char[] text, int at, int end) {
    return text[at] == '<' && at + 2 < end && text[at + 1] == '*' && text[at + 2] == '>';
  }

  static boolean isVariable(char[] text, int start, int end) {
    return end - start == VARIABLE.length() && isVariableAt(text, start, end);
  }

  /** Returns the start of the next word, or {@code end}. */
  static int nextStart(char[] text, int from, int end) {
    int i = from;
    while (i < end && !CharClasses.is(text[i], LETTER) && !isVariableAt(text, i, end)) {
      i++;
    }
    return i;
  }

  static int endOf(char[] text, int start, int end) {
    int wordEnd = start;
    int i = start;
    while (i < end) {
      int kind = CharClasses.of(text[i]);
      if ((kind & LETTER) != 0) {
        wordEnd = ++i;
      } else if (isVariableAt(text, i, end)) {
        i += VARIABLE.length();
        wordEnd = i;
      } else if ((kind & CharClasses.JOINER) != 0
          && !(i > start && text[i] == '.' && text[i - 1] == '.')) {
        i++;
      } else {
        break;
      }
    }
    return wordEnd;
  }

  /** Returns a hash of the punctuation and of where the words stand in it. */
  static long skeleton(char[] text, int end) {
    long hash = 0;
    int i = 0;
    while (i < end) {
      for (int start = nextStart(text, i, end); i < start; i++) {
        hash = mix(hash, text[i]);
      }
      if (i < end) {
        hash = mix(hash, -1);
        i = endOf(text, i, end);
      }
    }
    return hash;
  }

  static long hash(char[] text, int start, int end) {
    long hash = (long) end - start;
    int i = start;
    for (; i + 4 <= end; i += 4) {
      long low = text[i] | (long) text[i + 1] << 16;
      hash = mix(hash, low | (long) text[i + 2] << 32 | (long) text[i + 3] << 48);
    }
    long rest = 0;
    for (; i < end; i++) {
      rest = rest << 16 | text[i];
    }
    return mix(mix(hash, rest), 0);
  }

  static long mix(long hash, long value) {
    long mixed = (Long.rotateLeft(hash, 23) + value + 1) * 0xBF58476D1CE4E5B9L;
    return mixed ^ (mixed >>> 31);
  }

  /** Whether a pattern describes a template of the same family. */
  static boolean covers(char[] pattern, char[] text, int end) {
    int p = 0;
    int t = 0;
    int retryPattern = -1;
    int retryText = 0;
    int wordEnd = 0;
    while (t < end) {
      if (p < pattern.length && isVariableAt(pattern, p, pattern.length)) {
        p += VARIABLE.length();
        wordEnd = t < wordEnd ? wordEnd : endOf(text, t, end);
        if (wordEnd == t) {
          return false;
        }
        // With the rest of the word in the pattern, the variable takes as little as it can.
        boolean inner = p < pattern.length && endOf(pattern, p, pattern.length) > p;
        t = inner ? t + 1 : wordEnd;
        retryPattern = inner ? p : -1;
        retryText = t;
      } else if (p < pattern.length && pattern[p] == text[t]) {
        p++;
        t++;
      } else if (retryPattern >= 0 && retryText + 1 < wordEnd) {
        p = retryPattern;
        t = ++retryText;
      } else {
        return false;
      }
    }
    return p == pattern.length;
  }
}
