package dev.logcensus.internal.miner;

import static dev.logcensus.internal.miner.CharClasses.AT;
import static dev.logcensus.internal.miner.CharClasses.DIGIT;
import static dev.logcensus.internal.miner.CharClasses.JOINER;
import static dev.logcensus.internal.miner.CharClasses.SLASH;
import static dev.logcensus.internal.miner.CharClasses.SPACE;
import static dev.logcensus.internal.miner.CharClasses.UNSPACED;
import static dev.logcensus.internal.miner.CharClasses.WORD;
import static dev.logcensus.internal.miner.ValueSpans.NONE;

import dev.logcensus.internal.statement.Statement;
import java.util.Arrays;

/**
 * Replaces the values in a message, such as numbers, ids and quoted text, with {@code <*>}. This is
 * the first step of mining a template. It makes one pass, allocates nothing, and its result depends
 * on that message alone.
 *
 * <p>Each step takes the index of a token and returns the index after it, or NONE if the token is
 * not of its kind.
 */
final class Masker {
  /**
   * The number of NULs on both sides of the text, so that looking ahead or behind needs no bounds
   * checks.
   */
  private static final int MARGIN = 4;

  /**
   * In a truncated message, what survives after a value this long depends on the value's length, so
   * the template ends at that value.
   */
  private static final int LONG_VALUE = 160;

  private final char[] text = new char[MARGIN + Statement.MAX_TEXT + TemplateBuffer.BLOCK];
  private final TemplateBuffer out = new TemplateBuffer();
  private final QuotedKeys quotes = new QuotedKeys(text);
  private int end;
  private boolean cut;

  private int wordEnd;
  private int wordRoles;
  private int unitEnd;
  private int variableStart;
  private int lengthAtLongValue;

  /** The closing bracket of the object whose fields are being read. */
  private int fieldsEnd;

  /** Masks a message. The returned buffer is valid until the next call. */
  TemplateBuffer mask(String message, UserMasks masks) {
    int length = Math.min(message.length(), Statement.MAX_TEXT);
    message.getChars(0, length, text, MARGIN);
    end = MARGIN + length;
    Arrays.fill(text, end, end + MARGIN, '\0');
    masks.hide(message, length, text, MARGIN);
    cut = length == Statement.MAX_TEXT;
    wordEnd = wordRoles = unitEnd = variableStart = fieldsEnd = 0;
    lengthAtLongValue = NONE;
    quotes.reset(end);
    out.clear();

    int at = MARGIN;
    while (at < end && !out.isFull()) {
      int kind = CharClasses.of(text[at]);
      if ((kind & WORD) != 0) {
        // Plain words are most of the text, so they never leave this loop.
        int start = at;
        int seen = 0;
        do {
          seen |= kind;
          kind = CharClasses.of(text[++at]);
        } while ((kind & WORD) != 0);
        if (text[at] == ' '
            && WordClassifier.isPlain(at - start, seen)
            && (wordRoles | Vocabulary.maskingRoles(text, start, at)) == 0) {
          out.word(text, start, at);
        } else {
          at = word(start, at, seen);
        }
        if (text[at] == ' ') {
          out.space();
          at++;
        }
      } else if ((kind & SPACE) != 0) {
        at = space(at);
      } else {
        at = (kind & UNSPACED) != 0 ? unspaced(at) : symbol(at);
      }
    }
    boolean endsAtValue = cut && lengthAtLongValue != NONE;
    if (endsAtValue) {
      out.endAtVariable(lengthAtLongValue);
    }
    out.finish(!endsAtValue && (cut || at < end));
    return out;
  }

  private int space(int at) {
    if (text[at] == '\n' && ValueSpans.startsStackFrame(text, at + 1)) {
      cut = false; // A stack trace is not part of the statement, even if it was cut.
      return end;
    }
    int escapeEnd = text[at] == '\u001B' ? ValueSpans.escapeEnd(text, at) : NONE;
    out.space();
    return escapeEnd == NONE ? at + 1 : escapeEnd;
  }

  /**
   * Continues a word whose first letters and digits end at {@code from}. Do not split this method:
   * when it is small enough to be inlined, HotSpot exhausts the main loop's inlining budget and
   * speed halves.
   */
  private int word(int start, int from, int seenSoFar) {
    int seen = seenSoFar;
    int stop = from;
    int kind = CharClasses.of(text[stop]);
    while ((kind & JOINER) != 0 && WordClassifier.joins(text, start, stop)) {
      do {
        seen |= kind;
        kind = CharClasses.of(text[++stop]);
      } while ((kind & WORD) != 0);
    }
    int compoundEnd = text[stop] == ' ' ? NONE : ValueSpans.compoundEnd(text, start, stop, seen);
    if (compoundEnd != NONE) {
      return value(start, compoundEnd);
    }
    int roles = Vocabulary.maskingRoles(text, start, stop);
    if ((seen & (DIGIT | AT | SLASH)) != 0 && (roles & (Vocabulary.TERM | Vocabulary.UNIT)) == 0) {
      if ((seen & (SLASH | AT)) != 0) {
        return value(start, (seen & SLASH) != 0 ? ValueSpans.pathEnd(text, stop) : stop);
      }
      if (!WordClassifier.isClassName(text, start, stop)
          && !(ShortNames.standsInProse(text, start, stop)
              && !out.followsVariable(TemplateBuffer.LONGEST_SEPARATOR))
          && ((seen & CharClasses.DOT) == 0 || !FieldSpans.isComparedColumn(text, start, stop))) {
        return value(start, ValueSpans.paddingEnd(text, stop));
      }
    }
    if (roles != 0) {
      if ((roles & Vocabulary.UNIT) != 0 && text[stop] != '=' && followsValue(start)) {
        out.backToVariable();
        unitEnd = stop;
        return stop;
      }
      if ((roles & Vocabulary.CALENDAR) != 0
          && CharClasses.is(text[start], CharClasses.UPPER)
          && (followsValue(start) || WordClassifier.startsDate(text, stop))) {
        return value(start, stop);
      }
      if ((roles & Vocabulary.CONSTANT) != 0) {
        return variable(start, stop, text[stop] != ':');
      }
    } else if ((seen & CharClasses.DOT) != 0 && WordClassifier.isHostOrFile(text, start, stop)) {
      return value(start, stop);
    } else if (WordClassifier.isOpaque(text, start, stop, seen)) {
      boolean number =
          (seen & CharClasses.NOT_HEX) == 0
              && (stop - start >= 16 || Vocabulary.endsWith(text, start + 4, "ffff"));
      return variable(start, ValueSpans.paddingEnd(text, stop), !number);
    }
    if ((wordRoles & Vocabulary.SCHEME) != 0 && start == wordEnd + 1 && isCredential(start, seen)) {
      return value(start, ValueSpans.pathEnd(text, stop));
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
    return bearer
        || (seen & (CharClasses.LOWER | CharClasses.UPPER))
            == (CharClasses.LOWER | CharClasses.UPPER);
  }

  private int unspaced(int start) {
    int i = start;
    while (CharClasses.is(text[i], UNSPACED)) {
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
    if (text[i] == '@' && CharClasses.is(text[i + 1], WORD | UNSPACED)) {
      return value(start, ValueSpans.pathEnd(text, i));
    }
    out.word(text, start, i);
    return i;
  }

  /** Handles one punctuation mark. It is one large method for the same reason as {@link #word}. */
  private int symbol(int at) {
    char c = text[at];
    int next =
        switch (c) {
          case '\\' ->
              text[at + 1] == '"' ? at + 1 : value(at, ValueSpans.symbolValueEnd(text, at));
          case '/', '@', '.', '<' -> value(at, ValueSpans.symbolValueEnd(text, at));
          case '(', '[', '{' -> bracket(at);
          case '-' -> secretOption(at);
          case '>' -> valueAfter(at, at + 1, FieldSpans.secretElementEnd(text, at, end));
          case '*' -> hiddenValue(at);
          case ')' -> unitEnd == at && out.dropRestatement() ? at + 1 : NONE;
          case '=', ':' -> {
            if (c == ':' && text[at + 1] == ':' && !CharClasses.is(text[at - 1], WORD)) {
              yield value(at, ValueSpans.addressEnd(text, at));
            }
            boolean secret = Vocabulary.isSecretKey(text, at);
            int start =
                ValueSpans.skipBlanks(text, secret && text[at + 1] == '>' ? at + 2 : at + 1);
            int stop =
                secret
                    ? ValueSpans.secretEnd(text, start, quotes.limit(at))
                    : ListScanner.trailingEnd(text, at, start, quotes.limit(at));
            int assigned = c == '=' && (stop == NONE || at < fieldsEnd) ? assignedEnd(at) : NONE;
            yield assigned != NONE ? valueAfter(at, at + 1, assigned) : valueAfter(at, start, stop);
          }
          default -> CharClasses.is(c, CharClasses.QUOTE) ? quote(at) : NONE;
        };
    if (next != NONE) {
      return next;
    }
    out.symbol(c);
    return at + 1;
  }

  /** Writes the sign, and then the value that it announces, if there is one. */
  private int valueAfter(int sign, int start, int stop) {
    if (stop != NONE) {
      out.symbol(text[sign]);
      if (start > sign + 1) {
        out.space();
      }
    }
    return value(start, stop);
  }

  /**
   * Returns the end of an object or of one of its fields after an equals sign, unless it is a
   * message.
   */
  private int assignedEnd(int sign) {
    int key = sign;
    while (CharClasses.is(text[key - 1], WORD)) {
      key--;
    }
    int roles = Vocabulary.roles(text, key, sign);
    if (key == sign || (roles & Vocabulary.MESSAGE_KEY) != 0) {
      return NONE;
    }
    return sign < fieldsEnd
        ? FieldSpans.fieldEnd(text, sign + 1, fieldsEnd)
        : FieldSpans.objectEnd(text, sign + 1, quotes.limit(sign));
  }

  private int secretOption(int dash) {
    int space = FieldSpans.secretOptionEnd(text, dash);
    int stop = space == NONE ? NONE : ValueSpans.secretEnd(text, space + 1, quotes.limit(dash));
    if (stop != NONE) {
      out.word(text, dash, space);
      out.space();
    }
    return value(space + 1, stop);
  }

  /** Asterisks after a value stand for another that is missing or was hidden. */
  private int hiddenValue(int start) {
    int stop = start;
    while (text[stop] == '*') {
      stop++;
    }
    return stop - start > 2 && out.followsVariable(1) ? value(start, stop) : NONE;
  }

  private int bracket(int open) {
    char c = text[open];
    int placeholderEnd = c == '{' ? ValueSpans.placeholderEnd(text, open) : NONE;
    if (placeholderEnd != NONE) {
      return value(open, placeholderEnd);
    }
    if (c == '{') {
      quotes.enterObject();
    }
    if (open >= fieldsEnd && FieldSpans.opensFields(text, open)) {
      fieldsEnd = FieldSpans.closing(text, open, quotes.limit(open));
    }
    int close = c == '[' ? ListScanner.nestedEnd(text, open, quotes.limit(open)) : NONE;
    if (c == '(' && text[open + 1] == '?') {
      close = ListScanner.parametersEnd(text, open + 1);
    }
    if (close == NONE && FieldSpans.announcesData(text, open)) {
      close = FieldSpans.closing(text, open, quotes.limit(open));
    }
    if (close == NONE) {
      boolean empty = ValueSpans.isClosing(text[open + 1]) && !CharClasses.is(text[open - 1], WORD);
      close = empty ? open + 1 : ListScanner.wordsEnd(text, open + 1, 2);
      if (close == NONE || (close < end && !ValueSpans.isClosing(text[close]))) {
        return NONE;
      }
    }
    out.symbol(c);
    return value(open, close);
  }

  private int quote(int open) {
    boolean single = text[open] == '\'';
    boolean prefixed = wordEnd == open && !CharClasses.is(text[open - 2], WORD);
    if (quotes.closesKept(open) || (single && CharClasses.is(text[open - 1], WORD) && !prefixed)) {
      return NONE;
    }
    int close = QuotedKeys.closing(text, open, quotes.limit(open));
    if (close == NONE && single && !cut) {
      return NONE;
    }
    int stop = close == NONE ? quotes.limit(open) : close;
    boolean afterMessageKey = (wordRoles & Vocabulary.MESSAGE_KEY) != 0;
    if (quotes.keepKey(open, stop)
        || (afterMessageKey && quotes.keepMessage(wordEnd, open, stop))) {
      return NONE;
    }
    int methodEnd = ValueSpans.skip(text, open + 1, CharClasses.UPPER);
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
      out.symbol(CharClasses.closingQuote(text[open]));
    }
    return next;
  }

  private int value(int start, int stop) {
    return stop == NONE ? NONE : variable(start, stop, false);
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
