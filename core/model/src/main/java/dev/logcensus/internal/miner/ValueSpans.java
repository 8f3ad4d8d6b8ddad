package dev.logcensus.internal.miner;

import static dev.logcensus.internal.miner.CharClasses.DIGIT;
import static dev.logcensus.internal.miner.CharClasses.JOINER;
import static dev.logcensus.internal.miner.CharClasses.SLASH;
import static dev.logcensus.internal.miner.CharClasses.SPACE;
import static dev.logcensus.internal.miner.CharClasses.UNSPACED;
import static dev.logcensus.internal.miner.CharClasses.WORD;

/**
 * Finds where values of more than one word end in a message, for {@link Masker}. The text has NUL
 * before and after it, which stops every scan. Each method returns {@link #NONE} if there is no
 * such value.
 */
final class ValueSpans {
  static final int NONE = -1;

  private ValueSpans() {}

  static int skip(char[] text, int from, int kinds) {
    int i = from;
    while (CharClasses.is(text[i], kinds)) {
      i++;
    }
    return i;
  }

  static int skipBlanks(char[] text, int from) {
    int i = from;
    while (text[i] != 0 && CharClasses.is(text[i], SPACE)) {
      i++;
    }
    return i;
  }

  /** Returns the end of a path or URL, less the punctuation of the sentence around it. */
  static int pathEnd(char[] text, int from) {
    int depth = 0;
    int i = from;
    while (true) {
      char c = text[i];
      int kind = CharClasses.of(c);
      if ((kind & WORD) != 0 || c == '/') {
        i++;
      } else if ((kind & UNSPACED) != 0) {
        // Without spaces, the sentence resumes straight after "/etc/hosts".
        int after = skip(text, i, UNSPACED);
        if (CharClasses.is(text[i - 1], WORD)
            && !CharClasses.is(text[after], SLASH | CharClasses.DOT)) {
          break;
        }
        i = after;
      } else {
        depth += isOpening(c) ? 1 : isClosing(c) ? -1 : 0;
        if (depth < 0 || (kind & SPACE) != 0 || endsPath(text, i)) {
          break;
        }
        i++;
      }
    }
    while (i > from && ".,;:!?".indexOf(text[i - 1]) >= 0) {
      i--;
    }
    return i;
  }

  private static boolean endsPath(char[] text, int at) {
    return switch (text[at]) {
      case '"', '`', '<', '>' -> true;
      case '\\' -> text[at + 1] == '"';
      case '\'' -> !CharClasses.is(text[at + 1], WORD);
      case ',' -> text[skip(text, at + 1, WORD)] == '=';
      default -> text[at] > 127;
    };
  }

  /** Returns the end of an IPv6 or MAC address, whose groups may be all letters. */
  static int addressEnd(char[] text, int start) {
    int colons = 0;
    int seen = 0;
    int i = start;
    for (; text[i] == ':' || CharClasses.isHex(text[i]); i++) {
      colons += text[i] == ':' ? 1 : 0;
      seen |= CharClasses.of(text[i]);
    }
    if (CharClasses.is(text[i], WORD) || colons < ((seen & DIGIT) != 0 ? 2 : 5)) {
      return NONE;
    }
    if (text[i] == '.' && CharClasses.is(text[i + 1], DIGIT)) {
      return skip(text, i, DIGIT | CharClasses.DOT);
    }
    return text[i - 1] == ':' && text[i - 2] != ':' ? i - 1 : i;
  }

  /**
   * Returns the end of a value that only begins with the word from {@code start} to {@code stop}.
   */
  static int compoundEnd(char[] text, int start, int stop, int seen) {
    char next = text[stop + 1];
    return switch (text[stop]) {
      case ':' -> {
        if (CharClasses.is(next, SLASH) && (text[stop + 2] == '/' || stop == start + 1)) {
          yield pathEnd(text, stop + 1); // a URL or a drive
        }
        boolean group = (seen & (CharClasses.NOT_HEX | JOINER)) == 0 && stop - start <= 4;
        yield group ? addressEnd(text, start) : NONE;
      }
      case '@' -> CharClasses.is(next, UNSPACED) ? pathEnd(text, stop) : NONE;
      // A range of hosts: node-[0-31]
      case '-' -> next == '[' && CharClasses.is(text[stop + 2], DIGIT) ? pathEnd(text, stop) : NONE;
      default -> NONE;
    };
  }

  /**
   * Returns the end of a value that begins with punctuation: a path, a mention or an upper bound.
   */
  static int symbolValueEnd(char[] text, int at) {
    char before = text[at - 1];
    char after = text[at + 1];
    if (text[at] == '<') {
      int digitsEnd = skip(text, at + 1, DIGIT);
      boolean bound = digitsEnd > at + 1 && before == ' ' && text[digitsEnd] == ' ';
      return bound ? digitsEnd : placeholderEnd(text, at);
    }
    boolean path =
        switch (text[at]) {
          case '@' -> CharClasses.is(after, WORD | UNSPACED);
          case '.' ->
              CharClasses.is(after == '.' ? text[at + 2] : after, SLASH)
                  && !CharClasses.is(before, WORD | CharClasses.DOT);
          default ->
              CharClasses.is(after, SPACE)
                  ? before == ' ' || before == '='
                  : before != '<' && CharClasses.is(after, WORD | UNSPACED | JOINER);
        };
    return path ? pathEnd(text, at + 1) : NONE;
  }

  /** Returns the end of a value, with the punctuation that base64 may end in. */
  static int paddingEnd(char[] text, int from) {
    int i = from;
    while (text[i] == '=' || text[i] == '-' || text[i] == '+' || text[i] == '/') {
      i++;
    }
    return CharClasses.is(text[i], WORD) || text[i] == '>' ? from : i;
  }

  /** Returns the end of an unquoted password, which may hold anything but a space. */
  static int secretEnd(char[] text, int start, int limit) {
    int i = start;
    while (i < limit && !CharClasses.is(text[i], SPACE)) {
      i++;
    }
    i -= text[i - 1] == ',' ? 1 : 0;
    return i <= start || CharClasses.is(text[start], CharClasses.QUOTE) ? NONE : i;
  }

  static boolean startsStackFrame(char[] text, int line) {
    int at = skipBlanks(text, line);
    return at > line
        && Vocabulary.endsWith(text, at + 3, "at ")
        && text[skip(text, at + 3, WORD | JOINER)] == '(';
  }

  /** Returns the end of a terminal's colour code. */
  static int escapeEnd(char[] text, int escape) {
    if (text[escape + 1] != '[') {
      return NONE;
    }
    int i = escape + 2;
    while (text[i] == ';' || CharClasses.is(text[i], DIGIT)) {
      i++;
    }
    return text[i] == 'm' ? i + 1 : NONE;
  }

  /** Returns the end of {@code {}}, {@code {0}} or {@code <*>}. */
  static int placeholderEnd(char[] text, int open) {
    if (text[open] == '<') {
      return text[open + 1] == '*' && text[open + 2] == '>' ? open + 3 : NONE;
    }
    int close = skip(text, open + 1, DIGIT);
    return text[close] == '}' ? close + 1 : NONE;
  }

  static boolean isOpening(char c) {
    return c == '(' || c == '[' || c == '{';
  }

  static boolean isClosing(char c) {
    return c == ')' || c == ']' || c == '}';
  }
}
