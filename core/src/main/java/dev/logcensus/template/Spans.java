package dev.logcensus.template;

import static dev.logcensus.template.Chars.DIGIT;
import static dev.logcensus.template.Chars.JOINER;
import static dev.logcensus.template.Chars.SPACE;
import static dev.logcensus.template.Chars.UNSPACED;
import static dev.logcensus.template.Chars.UPPER;
import static dev.logcensus.template.Chars.WORD;

/**
 * Finds where values of more than one word end. The text has NUL before and after it, which stops
 * every scan. Each method returns {@link #NONE} if there is no such value.
 */
final class Spans {
  static final int NONE = -1;

  private Spans() {}

  static int skip(char[] text, int from, int kinds) {
    int i = from;
    while (Chars.is(text[i], kinds)) {
      i++;
    }
    return i;
  }

  static int skipBlanks(char[] text, int from) {
    int i = from;
    while (text[i] != 0 && Chars.is(text[i], SPACE)) {
      i++;
    }
    return i;
  }

  /** The end of a path or URL, less the punctuation of the sentence around it. */
  static int pathEnd(char[] text, int from) {
    int depth = 0;
    int i = from;
    while (true) {
      char c = text[i];
      int kind = Chars.of(c);
      if ((kind & WORD) != 0 || c == '/') {
        i++;
      } else if ((kind & UNSPACED) != 0) {
        // Without spaces, the sentence resumes straight after "/etc/hosts".
        int after = skip(text, i, UNSPACED);
        if (Chars.is(text[i - 1], WORD) && !Chars.is(text[after], Chars.SLASH | Chars.DOT)) {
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
      case '\'' -> !Chars.is(text[at + 1], WORD);
      case ',' -> text[skip(text, at + 1, WORD)] == '=';
      default -> text[at] > 127;
    };
  }

  /** The end of an IPv6 or MAC address, whose groups may be all letters. */
  static int addressEnd(char[] text, int start) {
    int colons = 0;
    int seen = 0;
    int i = start;
    for (; text[i] == ':' || Chars.isHex(text[i]); i++) {
      colons += text[i] == ':' ? 1 : 0;
      seen |= Chars.of(text[i]);
    }
    if (Chars.is(text[i], WORD) || colons < ((seen & DIGIT) != 0 ? 2 : 5)) {
      return NONE;
    }
    if (text[i] == '.' && Chars.is(text[i + 1], DIGIT)) {
      return skip(text, i, DIGIT | Chars.DOT);
    }
    return text[i - 1] == ':' && text[i - 2] != ':' ? i - 1 : i;
  }

  /** The index of the quote that closes the one at {@code open}. */
  static int closingQuote(char[] text, int open, int limit) {
    char closing = Chars.closingQuote(text[open]);
    boolean escapes = text[open - 1] != '\\';
    int first = NONE;
    for (int i = open + 1; i < limit; i++) {
      if (text[i] == '\\' && escapes) {
        i++;
      } else if (text[i] == closing || (text[i] == '\'' && closing == '`')) {
        // One that a letter follows is an apostrophe, or opens an inner quotation.
        if (!Chars.is(text[i + 1], WORD)) {
          return i;
        }
        first = first == NONE ? i : first;
      }
    }
    return first;
  }

  /** The index of the bracket that closes a list of strings, lists or objects, or the limit. */
  static int nestedListEnd(char[] text, int open, int limit) {
    int first = skipBlanks(text, open + 1);
    char afterName = Chars.is(text[first], UPPER) ? text[skip(text, first, WORD)] : 0;
    if (text[first] != '{' && text[first] != '"' && !isOpening(afterName)) {
      return NONE;
    }
    int depth = 0;
    for (int i = first; i < limit; i++) {
      if (text[i] == '"') {
        i = closingQuote(text, i, limit);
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

  /** The end of two or more single words with commas between them. */
  static int wordListEnd(char[] text, int from) {
    int items = 0;
    int i = from;
    while (Chars.is(text[i], WORD | UNSPACED)) {
      int end = skip(text, i, WORD | UNSPACED | JOINER);
      items++;
      if (text[end] != ',' && text[end] != '、') {
        return items > 1 ? end : NONE;
      }
      i = skipBlanks(text, end + 1);
    }
    return items > 1 && text[i] == 0 ? i : NONE;
  }

  /** The end of a terminal's colour code. */
  static int escapeEnd(char[] text, int escape) {
    if (text[escape + 1] != '[') {
      return NONE;
    }
    int i = escape + 2;
    while (text[i] == ';' || Chars.is(text[i], DIGIT)) {
      i++;
    }
    return text[i] == 'm' ? i + 1 : NONE;
  }

  /** The end of {@code {}}, {@code {0}} or {@code <*>}. */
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
