package dev.logcensus.internal.miner;

import static dev.logcensus.internal.miner.CharClasses.WORD;
import static dev.logcensus.internal.miner.ValueSpans.NONE;
import static dev.logcensus.internal.miner.ValueSpans.skipBlanks;

/**
 * Helps {@link Masker} recognize quoted text that must be kept and not masked: a JSON key, and the
 * text of a message field.
 */
final class QuotedKeys {
  private final char[] text;
  private int end;
  private boolean inObject;

  /** The closing quote of the text that was last kept. */
  private int kept;

  QuotedKeys(char[] text) {
    this.text = text;
  }

  /** Returns the index of the quote that closes the one at {@code open}. */
  static int closing(char[] text, int open, int limit) {
    char closing = CharClasses.closingQuote(text[open]);
    boolean escapes = text[open - 1] != '\\';
    int fallback = NONE;
    boolean inner = false;
    for (int i = open + 1; i < limit; i++) {
      if (text[i] == '\\' && escapes) {
        i++;
      } else if (text[i] == closing || (text[i] == '\'' && closing == '`')) {
        // A quote followed by a letter is an apostrophe, or opens an inner quotation.
        boolean closes = !CharClasses.is(text[i + 1], WORD);
        if (closes && !inner) {
          return i;
        }
        inner = !closes && (inner || text[i - 1] == ' ');
        fallback = i;
      }
    }
    return fallback;
  }

  void reset(int textEnd) {
    end = textEnd;
    inObject = false;
    kept = 0;
  }

  void enterObject() {
    inObject = true;
  }

  boolean closesKept(int at) {
    return at == kept;
  }

  /**
   * Returns the furthest that a value at {@code at} can reach: the closing quote of the kept text
   * around it, or the end of the message.
   */
  int limit(int at) {
    return at < kept ? kept : end;
  }

  /** Keeps the text between two quotes if it is a key. */
  boolean keepKey(int open, int close) {
    int before = open - 1;
    while (text[before] == '\\'
        || (text[before] != 0 && CharClasses.is(text[before], CharClasses.SPACE))) {
      before--;
    }
    return inObject
        && (text[before] == '{' || text[before] == ',')
        && text[skipBlanks(text, close + 1)] == ':'
        && keep(open, close);
  }

  /**
   * Keeps the quoted text if it is the value of the key that ends at {@code keyEnd}, in JSON or
   * logfmt.
   */
  boolean keepMessage(int keyEnd, int open, int close) {
    boolean json = kept == afterBackslash(keyEnd);
    int start = json ? skipBlanks(text, skipBlanks(text, kept + 1) + 1) : keyEnd + 1;
    return (json || text[keyEnd] == '=') && open == afterBackslash(start) && keep(open, close);
  }

  private int afterBackslash(int at) {
    return text[at] == '\\' ? at + 1 : at;
  }

  private boolean keep(int open, int close) {
    if (open < kept) {
      return false;
    }
    kept = close;
    return true;
  }
}
