package dev.logcensus.internal.miner;

import static dev.logcensus.internal.miner.CharClasses.JOINER;
import static dev.logcensus.internal.miner.CharClasses.WORD;
import static dev.logcensus.internal.miner.ValueSpans.NONE;
import static dev.logcensus.internal.miner.ValueSpans.isClosing;
import static dev.logcensus.internal.miner.ValueSpans.isOpening;
import static dev.logcensus.internal.miner.ValueSpans.skip;

/**
 * Finds values in a message by what precedes them, such as a key, an option or a tag. Such a value
 * may be plain words, which nothing else would identify. The methods follow the conventions of
 * {@link ValueSpans}.
 */
final class FieldSpans {
  private FieldSpans() {}

  /** Whether the bracket opens an object's fields, as in {@code Order[city=New York, id=7]}. */
  static boolean opensFields(char[] text, int open) {
    int name = skip(text, open + 1, WORD);
    if (text[open] == '['
        && CharClasses.is(text[open + 1], CharClasses.UPPER)
        && text[name] == ' ') {
      return isKeyAt(text, name + 1); // as in Kafka's [Consumer clientId=cart, groupId=shop]
    }
    return (text[open] == '{' || CharClasses.is(text[open - 1], WORD)) && isKeyAt(text, open + 1);
  }

  /**
   * Returns the end of the value of one of an object's fields: the next key, or the closing
   * bracket.
   */
  static int fieldEnd(char[] text, int start, int limit) {
    int depth = 0;
    for (int i = start; i < limit; i++) {
      char c = text[i];
      depth += isOpening(c) ? 1 : isClosing(c) ? -1 : 0;
      if (depth < 0 || (depth == 0 && isBeforeKey(text, i))) {
        return i;
      }
    }
    return limit;
  }

  /**
   * Returns the end of the value after {@code key=}, if that is an object with its brackets. A
   * plain word there may say what happened, and is left to learning.
   */
  static int objectEnd(char[] text, int start, int limit) {
    int open = skip(text, start, WORD | CharClasses.DOT);
    return open > start && isOpening(text[open])
        ? Math.min(limit, closing(text, open, limit) + 1)
        : NONE;
  }

  /**
   * Whether the text before a bracket says that data is inside: {@code rejected value [..]}, {@code
   * name=[..]}, Hibernate's {@code <- [..]}, or PostgreSQL's {@code Key (login)=(..)}.
   */
  static boolean announcesData(char[] text, int open) {
    return text[open] != '{'
        && (text[open - 1] == '='
            || Vocabulary.endsWith(text, open, " value ")
            || Vocabulary.endsWith(text, open, "row contains ")
            || (text[open] == '['
                && (Vocabulary.endsWith(text, open, "<- ")
                    || Vocabulary.endsWith(text, open, "-> ")
                    || Vocabulary.endsWith(text, open, "] - "))));
  }

  /** Returns the index of the bracket that closes the one at {@code open}, or the limit. */
  static int closing(char[] text, int open, int limit) {
    int depth = 0;
    for (int i = open; i < limit; i++) {
      depth += isOpening(text[i]) ? 1 : isClosing(text[i]) ? -1 : 0;
      if (depth == 0) {
        return i;
      }
    }
    return limit;
  }

  /**
   * Given the dash of {@code --password x}, returns the index of the space after the option's name.
   */
  static int secretOptionEnd(char[] text, int dash) {
    int end = skip(text, dash, WORD | JOINER);
    boolean isOption = !CharClasses.is(text[dash - 1], WORD | JOINER) && text[end] == ' ';
    return isOption && Vocabulary.isSecretKey(text, end) ? end : NONE;
  }

  /** Given the {@code >} of {@code <password>}, returns the start of the end tag, or the limit. */
  static int secretElementEnd(char[] text, int tagEnd, int limit) {
    int name = tagEnd;
    while (CharClasses.is(text[name - 1], WORD) || ".-:".indexOf(text[name - 1]) >= 0) {
      name--;
    }
    if (name == tagEnd || text[name - 1] != '<' || !Vocabulary.isSecretKey(text, tagEnd)) {
      return NONE;
    }
    int i = tagEnd + 1;
    while (i < limit && !(text[i] == '<' && text[i + 1] == '/')) {
      i++;
    }
    return i;
  }

  /**
   * Whether a word is a column under an alias that Hibernate made up, as in {@code i1_0.status},
   * and is being compared. It tells one query from another, though it has digits.
   */
  static boolean isComparedColumn(char[] text, int start, int end) {
    int letters = skip(text, start, CharClasses.LOWER);
    int underscore = skip(text, letters, CharClasses.DIGIT);
    int dot = skip(text, underscore + 1, CharClasses.DIGIT);
    if (letters == start || text[underscore] != '_' || text[dot] != '.' || dot >= end) {
      return false;
    }
    return isCompared(text, end);
  }

  private static boolean isCompared(char[] text, int end) {
    int next = text[end] == ' ' ? end + 1 : end;
    return "=<>!".indexOf(text[next]) >= 0
        || (Vocabulary.roles(text, next, skip(text, next, WORD)) & Vocabulary.COMPARISON) != 0;
  }

  private static boolean isBeforeKey(char[] text, int at) {
    boolean separates = text[at] == ',' || text[at] == ' ' || text[at] == ';';
    return separates && isKeyAt(text, text[at + 1] == ' ' ? at + 2 : at + 1);
  }

  private static boolean isKeyAt(char[] text, int start) {
    int end = skip(text, start, WORD | CharClasses.DOT);
    return end > start && text[end] == '=';
  }
}
