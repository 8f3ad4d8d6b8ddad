package dev.logcensus.internal.capture;

import dev.logcensus.internal.statement.Statement;
import java.util.BitSet;

/**
 * Finds and hides the places where a log message quotes its exception's message, so that data in
 * the latter does not get into a template.
 */
final class ExceptionMessageMasker {
  /** Enough of a message to recognise it by. */
  private static final int PREFIX = 48;

  /** A shorter message may also be the text's own words, as in "failed to send: failed". */
  private static final int UNMISTAKABLE = 12;

  private ExceptionMessageMasker() {}

  /** Sets the bit of each character of {@code text} that is part of a quote of {@code message}. */
  static void mark(String text, String message, BitSet quoted) {
    String prefix = message.substring(0, Math.min(message.length(), PREFIX));
    for (int start = text.lastIndexOf(prefix);
        start >= 0;
        start = message.length() < UNMISTAKABLE ? -1 : text.lastIndexOf(prefix, start - 1)) {
      int end = (int) Math.min((long) start + message.length(), text.length());
      if (message.length() >= UNMISTAKABLE || !(splitsWord(text, start) || splitsWord(text, end))) {
        quoted.set(start, end);
      }
    }
    if (text.length() == Statement.MAX_TEXT) {
      // Truncation may have cut through the prefix by which a quote is recognised.
      for (int start = text.length() - prefix.length() + 1; start < text.length(); start++) {
        if (text.regionMatches(start, prefix, 0, text.length() - start)
            && !splitsWord(text, start)) {
          quoted.set(start, text.length());
        }
      }
    }
  }

  /** Returns the text with a variable for each run of marked characters. */
  static String hide(String text, BitSet quoted) {
    StringBuilder rest = new StringBuilder();
    int at = 0;
    for (int start = quoted.nextSetBit(0); start >= 0; start = quoted.nextSetBit(at)) {
      rest.append(text, at, start).append(Statement.VARIABLE);
      at = quoted.nextClearBit(start);
    }
    return rest.append(text, at, text.length()).toString();
  }

  private static boolean splitsWord(String text, int at) {
    return at > 0 && at < text.length() && isLatin(text.charAt(at - 1)) && isLatin(text.charAt(at));
  }

  private static boolean isLatin(char c) {
    return c < 0x250 && Character.isLetter(c);
  }
}
