package dev.logcensus.cli.logs;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.logcensus.internal.time.Timestamp;
import java.util.Arrays;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Says which bytes of a line may differ in another line that has the same meaning: digits, and the
 * letters of hexadecimal ids. The masking turns each word that has a digit into a variable, so
 * these never matter, except in the few texts that keep their digits.
 */
final class LineMask {
  /* A mask is applied only to lines that have hexadecimal characters in the same places. Among
   * those, the upper four bits tell a digit from a letter. */
  private static final byte EXACT = (byte) 0xFF;
  private static final byte ANY_DIGIT = (byte) 0xF0;
  private static final byte ANY_HEX = 0;

  private static final Pattern CURSOR = Pattern.compile("[{,] ?\"__CURSOR\" ?: ?\"([^\"]*)");

  private static final int SHORTEST_ID = 8;

  /** An id of this length is masked as a number even if it happens to have letters alone. */
  private static final int LONG_ID = 16;

  private LineMask() {}

  /**
   * Returns the bits of each byte that must be equal, padded to whole words, or null if the line
   * stands for no other. Each character of {@code line} is one of its bytes.
   */
  static byte @Nullable [] of(ParsedLine parsed, String line) {
    byte[] mask = new byte[(line.length() + 7) & ~7];
    for (int i = 0; i < line.length(); i++) {
      mask[i] = isDigit(line.charAt(i)) ? ANY_DIGIT : EXACT;
    }
    allowOtherIds(line, mask);
    allowOtherCursor(line, mask);
    // The digits of an escape in JSON spell a character.
    for (int at = line.indexOf("\\u"); at >= 0; at = line.indexOf("\\u", at + 2)) {
      Arrays.fill(mask, at, Math.min(line.length(), at + 6), EXACT);
    }
    Timestamp time = parsed.fields == null ? null : parsed.fields.time;
    for (int i = 0; time != null && i < time.text().length(); i++) {
      boolean mayDiffer = isDigit(time.text().charAt(i)) && !time.isInZone(i);
      mask[parsed.timeOffset + i] = mayDiffer ? ANY_DIGIT : EXACT;
    }
    for (String text : parsed.textsThatMatter()) {
      if (!requireSame(new String(text.getBytes(UTF_8), ISO_8859_1), line, mask)) {
        return null;
      }
    }

    return mask;
  }

  static boolean allowsOtherLetters(byte[] mask, int length) {
    for (int i = 0; i < length; i++) {
      if (mask[i] == ANY_HEX) {
        return true;
      }
    }
    return false;
  }

  /** Whether one of the eight bytes from {@code offset} is a digit that must be the same. */
  static boolean requiresADigit(byte[] mask, byte[] bytes, int start, int offset) {
    for (int i = offset; i < offset + Long.BYTES; i++) {
      if (mask[i] == EXACT && isDigit((char) bytes[start + i])) {
        return true;
      }
    }
    return false;
  }

  /** Passes over the places where the text is only a part of a longer number. */
  private static boolean requireSame(String text, String line, byte[] mask) {
    boolean isThere = false;
    for (int at = line.indexOf(text); at >= 0; at = line.indexOf(text, at + 1)) {
      int end = at + text.length();
      if (!splitsNumber(line, at) && !splitsNumber(line, end)) {
        Arrays.fill(mask, at, end, EXACT);
        isThere = true;
      }
    }
    return isThere;
  }

  private static boolean splitsNumber(String line, int at) {
    return at > 0 && at < line.length() && isDigit(line.charAt(at - 1)) && isDigit(line.charAt(at));
  }

  /** The journal gives each record a position of several short hexadecimal numbers. */
  private static void allowOtherCursor(String line, byte[] mask) {
    Matcher cursor = line.contains("__CURSOR") ? CURSOR.matcher(line) : null;
    if (cursor != null && cursor.find()) {
      for (int i = cursor.start(1); i < cursor.end(1); i++) {
        mask[i] = isHex(line.charAt(i)) ? ANY_HEX : EXACT;
      }
    }
  }

  /** Finds runs of hexadecimal characters and dashes that have both digits and letters. */
  private static void allowOtherIds(String line, byte[] mask) {
    for (int start = 0, end; start < line.length(); start = end + 1) {
      int firstDigit = -1;
      int letters = 0;
      int group = start;
      for (end = start;
          end < line.length() && (isHex(line.charAt(end)) || line.charAt(end) == '-');
          end++) {
        char c = line.charAt(end);
        firstDigit = firstDigit < 0 && isDigit(c) ? end : firstDigit;
        group = firstDigit < 0 && c == '-' ? end + 1 : group;
        letters += c > '9' ? 1 : 0;
      }
      if (firstDigit >= 0 && letters > 0 && end - group >= SHORTEST_ID) {
        // A shorter id keeps its first digit, which is what makes its word a value.
        boolean isWhole =
            end - group >= LONG_ID && (group == 0 || !Character.isLetter(line.charAt(group - 1)));
        for (int i = isWhole ? group : firstDigit + 1; i < end; i++) {
          mask[i] = line.charAt(i) == '-' ? EXACT : ANY_HEX;
        }
      }
    }
  }

  private static boolean isDigit(char c) {
    return c >= '0' && c <= '9';
  }

  private static boolean isHex(char c) {
    return isDigit(c) || (c >= 'a' && c <= 'f') || (c >= 'A' && c <= 'F');
  }
}
