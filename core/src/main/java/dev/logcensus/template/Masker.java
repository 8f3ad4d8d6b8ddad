package dev.logcensus.template;

import static dev.logcensus.template.Chars.AT;
import static dev.logcensus.template.Chars.DIGIT;
import static dev.logcensus.template.Chars.JOINER;
import static dev.logcensus.template.Chars.SLASH;
import static dev.logcensus.template.Chars.SPACE;
import static dev.logcensus.template.Chars.UNSPACED;
import static dev.logcensus.template.Chars.WORD;
import static dev.logcensus.template.Spans.NONE;

import dev.logcensus.statement.Statement;
import java.util.Arrays;

/**
 * The fixed masking: one pass over a message that copies words and punctuation and writes a
 * variable for each value. It allocates nothing, and its result depends on that message alone.
 *
 * <p>Each step takes the index of a piece of text and returns the index after it.
 */
final class Masker {
  /** NULs on both sides of the text, so that looking around needs no bounds checks. */
  private static final int MARGIN = 4;

  /** Where a cut falls after a value this long depends on the value, so the template ends there. */
  private static final int LONG_VALUE = 160;

  private final char[] text = new char[MARGIN + Statement.MAX_TEXT + MARGIN];
  private final TemplateBuffer out = new TemplateBuffer();
  private int end;
  private boolean cut;

  private int wordEnd;
  private int wordRoles;
  private int unitEnd;
  private int variableStart;
  private int lengthAtLongValue;
  private boolean inObject;

  /** The closing quote of the key or message text being copied, if it lies ahead. */
  private int keptQuote;

  /** The result is valid until the next call. */
  TemplateBuffer mask(String message, UserMasks masks) {
    int length = Math.min(message.length(), Statement.MAX_TEXT);
    message.getChars(0, length, text, MARGIN);
    end = MARGIN + length;
    Arrays.fill(text, end, end + MARGIN, '\0');
    masks.hide(message, length, text, MARGIN);
    cut = length == Statement.MAX_TEXT;
    wordEnd = wordRoles = unitEnd = variableStart = keptQuote = 0;
    lengthAtLongValue = NONE;
    inObject = false;
    out.clear();

    int at = MARGIN;
    while (at < end && !out.isFull()) {
      int kind = Chars.of(text[at]);
      if ((kind & WORD) != 0) {
        at = word(at);
      } else if ((kind & SPACE) != 0) {
        at = space(at);
      } else {
        at = (kind & UNSPACED) != 0 ? unspaced(at) : symbol(at);
      }
    }
    boolean endsAtValue = cut && lengthAtLongValue != NONE;
    if (endsAtValue) {
      out.truncate(lengthAtLongValue);
    }
    out.finish(at < end ? !endsAtValue : cut && !endsAtValue);
    return out;
  }

  private int space(int at) {
    int escapeEnd = text[at] == '\u001B' ? Spans.escapeEnd(text, at) : NONE;
    out.space();
    return escapeEnd == NONE ? at + 1 : escapeEnd;
  }

  private int word(int start) {
    char[] text = this.text;
    int seen = 0;
    long hash = 0;
    int i = start;
    while (true) {
      int kind = Chars.of(text[i]);
      if ((kind & WORD) == 0 && ((kind & JOINER) == 0 || !joins(start, i))) {
        break;
      }
      seen |= kind;
      hash = Vocabulary.extend(hash, text[i++]);
    }
    if (text[i] == ':') {
      int valueEnd = colonValueEnd(start, i, seen);
      if (valueEnd != NONE) {
        return value(start, valueEnd);
      }
    }
    int roles = Vocabulary.roles(hash);
    if ((seen & (DIGIT | AT | SLASH)) != 0 && (roles & (Vocabulary.TERM | Vocabulary.UNIT)) == 0) {
      if ((seen & (SLASH | AT)) != 0) {
        return value(start, (seen & SLASH) != 0 ? Spans.pathEnd(text, i) : i);
      }
      if (!Values.isExceptionName(text, start, i)) {
        boolean key = text[i] == '=' && Chars.is(text[i + 1], WORD | Chars.QUOTE);
        return variable(start, paddingEnd(i), key);
      }
    }
    return lettersOnly(start, i, seen, roles);
  }

  /** Whether the punctuation at {@code at} is inside the word that began at {@code start}. */
  private boolean joins(int start, int at) {
    if (text[at] == '\'' && at == start + 1 && (text[start] == 'u' || text[start] == 'b')) {
      return false; // a Python string
    }
    int i = at;
    for (; Chars.is(text[i], JOINER); i++) {
      if ((text[i] == '.' && text[i + 1] == '.') || (text[i] == '\'' && i > at) || i > at + 3) {
        return false;
      }
    }
    return Chars.is(text[i], WORD) && (text[at] != '\'' || i == at + 1);
  }

  /** The end of a URL, a Windows path or an address whose first word ends at a colon. */
  private int colonValueEnd(int start, int colon, int seen) {
    if (Chars.is(text[colon + 1], SLASH) && (text[colon + 2] == '/' || colon == start + 1)) {
      return Spans.pathEnd(text, colon + 1);
    }
    boolean group = (seen & (Chars.NOT_HEX | JOINER)) == 0 && colon - start <= 4;
    return group ? Spans.addressEnd(text, start) : NONE;
  }

  /** Base64 may end in punctuation. */
  private int paddingEnd(int from) {
    int i = from;
    while (text[i] == '=' || text[i] == '-' || text[i] == '+' || text[i] == '/') {
      i++;
    }
    return Chars.is(text[i], WORD) || text[i] == '>' ? from : i;
  }

  private int lettersOnly(int start, int stop, int seen, int roles) {
    if (roles != 0) {
      if ((roles & Vocabulary.UNIT) != 0 && text[stop] != '=' && followsValue(start)) {
        out.backToVariable();
        unitEnd = stop;
        return stop;
      }
      if ((roles & Vocabulary.CALENDAR) != 0
          && Chars.is(text[start], Chars.UPPER)
          && (followsValue(start) || Values.startsDate(text, stop))) {
        return value(start, stop);
      }
      if ((roles & Vocabulary.CONSTANT) != 0) {
        return variable(start, stop, true);
      }
    } else if ((seen & Chars.DOT) != 0 && Values.isHostOrFile(text, start, stop)) {
      return value(start, stop);
    } else if (Values.isOpaque(text, start, stop, seen)) {
      return variable(start, paddingEnd(stop), stop - start < 16 || (seen & Chars.NOT_HEX) != 0);
    }
    if ((wordRoles & Vocabulary.SCHEME) != 0 && start == wordEnd + 1 && isCredential(start, seen)) {
      return value(start, Spans.pathEnd(text, stop));
    }
    out.word(text, start, stop);
    wordEnd = stop;
    wordRoles = roles;
    return stop;
  }

  private boolean followsValue(int start) {
    return out.followsVariable(text[start - 1] == ' ' ? 1 : 0);
  }

  /** "Basic" is an everyday word too, so what follows it must not look like one. */
  private boolean isCredential(int start, int seen) {
    boolean bearer = Vocabulary.endsWith(text, start, "bearer ");
    return bearer || (seen & (Chars.LOWER | Chars.UPPER)) == (Chars.LOWER | Chars.UPPER);
  }

  private int unspaced(int start) {
    int i = start;
    while (Chars.is(text[i], UNSPACED)) {
      int codePoint = Character.codePointAt(text, i);
      int type = Character.getType(codePoint);
      if (type == Character.SURROGATE || type == Character.FORMAT) {
        break;
      }
      i += Character.charCount(codePoint);
    }
    if (i == start) {
      out.space();
      return start + Character.charCount(Character.codePointAt(text, start));
    }
    if (text[i] == '@' && Chars.is(text[i + 1], WORD | UNSPACED)) {
      return value(start, Spans.pathEnd(text, i));
    }
    out.word(text, start, i);
    return i;
  }

  private int symbol(int at) {
    char c = text[at];
    int next =
        switch (c) {
          case '/', '\\' -> slash(at);
          case '@' -> Chars.is(text[at + 1], WORD | UNSPACED) ? path(at) : NONE;
          case '.' -> dot(at);
          case '<' -> lessThan(at);
          case '(', '[', '{' -> bracket(at);
          case ')' -> unitEnd == at && out.dropRestatement() ? at + 1 : NONE;
          case '=', ':' -> assignment(at);
          default -> Chars.is(c, Chars.QUOTE) ? quote(at) : NONE;
        };
    if (next != NONE) {
      return next;
    }
    out.symbol(c);
    return at + 1;
  }

  private int slash(int at) {
    char before = text[at - 1];
    char after = text[at + 1];
    if (text[at] == '\\' && after == '"') {
      return at + 1;
    }
    boolean root = (before == ' ' || before == '=') && Chars.is(after, SPACE);
    return root || (before != '<' && Chars.is(after, WORD | UNSPACED | JOINER)) ? path(at) : NONE;
  }

  private int dot(int at) {
    int after = text[at + 1] == '.' ? at + 2 : at + 1;
    boolean relative = Chars.is(text[after], SLASH) && !Chars.is(text[at - 1], WORD | Chars.DOT);
    return relative ? path(at) : NONE;
  }

  private int path(int start) {
    return value(start, Spans.pathEnd(text, start + 1));
  }

  private int lessThan(int at) {
    int digitsEnd = Spans.skip(text, at + 1, DIGIT);
    if (digitsEnd > at + 1 && text[at - 1] == ' ' && text[digitsEnd] == ' ') {
      return value(at, digitsEnd); // "<1 sec"
    }
    int placeholderEnd = Spans.placeholderEnd(text, at);
    return placeholderEnd == NONE ? NONE : value(at, placeholderEnd);
  }

  private int bracket(int open) {
    char c = text[open];
    int placeholderEnd = c == '{' ? Spans.placeholderEnd(text, open) : NONE;
    if (placeholderEnd != NONE) {
      return value(open, placeholderEnd);
    }
    inObject |= c == '{';
    int close = c == '[' ? Spans.nestedListEnd(text, open, limit(open)) : NONE;
    if (close == NONE) {
      boolean empty = Spans.isClosing(text[open + 1]) && !Chars.is(text[open - 1], WORD);
      close = empty ? open + 1 : Spans.wordListEnd(text, open + 1);
      if (close == NONE || (close < end && !Spans.isClosing(text[close]))) {
        return NONE;
      }
    }
    out.symbol(c);
    return value(open, close);
  }

  private int assignment(int at) {
    if (text[at] == ':' && text[at + 1] == ':' && !Chars.is(text[at - 1], WORD)) {
      int addressEnd = Spans.addressEnd(text, at);
      return addressEnd == NONE ? NONE : value(at, addressEnd);
    }
    int start = Spans.skipBlanks(text, at + 1);
    int keyEnd = text[at - 1] == ' ' ? at - 1 : at;
    int valueEnd = NONE;
    if (start < end
        && !Chars.is(text[start], Chars.QUOTE)
        && Vocabulary.isSecretKey(text, keyEnd)) {
      valueEnd = start;
      while (valueEnd < limit(at) && !Chars.is(text[valueEnd], SPACE)) {
        valueEnd++;
      }
      valueEnd -= text[valueEnd - 1] == ',' ? 1 : 0;
    } else if (Spans.wordListEnd(text, start) == end && !Vocabulary.isOutcome(text, start, end)) {
      valueEnd = end;
    }
    if (valueEnd <= start) {
      return NONE;
    }
    out.symbol(text[at]);
    if (start > at + 1) {
      out.space();
    }
    return value(start, valueEnd);
  }

  private int quote(int open) {
    boolean single = text[open] == '\'';
    boolean prefixed = wordEnd == open && !Chars.is(text[open - 2], WORD);
    if (open == keptQuote || (single && Chars.is(text[open - 1], WORD) && !prefixed)) {
      return NONE;
    }
    int close = Spans.closingQuote(text, open, limit(open));
    if (close == NONE && single && !cut) {
      return NONE;
    }
    int stop = close == NONE ? limit(open) : close;
    if (open > keptQuote && ((close != NONE && isKey(open, close)) || isMessage(open))) {
      keptQuote = stop;
      return NONE;
    }
    int methodEnd = Spans.skip(text, open + 1, Chars.UPPER);
    boolean request =
        text[methodEnd] == ' '
            && (Vocabulary.roles(text, open + 1, methodEnd) & Vocabulary.HTTP_METHOD) != 0;
    if (request) {
      out.symbol(text[open]);
      out.word(text, open + 1, methodEnd);
      out.space();
    }
    int next = value(open, close == NONE ? stop : close + 1);
    if (request) {
      out.symbol(Chars.closingQuote(text[open]));
    }
    return next;
  }

  private boolean isKey(int open, int close) {
    int before = open - 1;
    while (before >= MARGIN && (text[before] == '\\' || Chars.is(text[before], SPACE))) {
      before--;
    }
    return inObject
        && (text[before] == '{' || text[before] == ',')
        && text[Spans.skipBlanks(text, close + 1)] == ':';
  }

  /** The value of {@code "msg":} or {@code msg=}, which is the statement itself. */
  private boolean isMessage(int open) {
    if ((wordRoles & Vocabulary.MESSAGE_KEY) == 0) {
      return false;
    }
    boolean json = keptQuote == wordEnd || (keptQuote == wordEnd + 1 && text[wordEnd] == '\\');
    int start =
        json ? Spans.skipBlanks(text, Spans.skipBlanks(text, keptQuote + 1) + 1) : wordEnd + 1;
    return (json || text[wordEnd] == '=') && open == (text[start] == '\\' ? start + 1 : start);
  }

  /** A value inside kept quotes ends with them. */
  private int limit(int at) {
    return at < keptQuote ? keptQuote : end;
  }

  private int value(int start, int stop) {
    return variable(start, stop, false);
  }

  private int variable(int start, int stop, boolean wordLike) {
    if (out.variable(wordLike)) {
      variableStart = start;
    }
    if (stop - variableStart >= LONG_VALUE && lengthAtLongValue == NONE) {
      lengthAtLongValue = out.length();
    }
    return stop;
  }
}
