package dev.logcensus.cli.layout;

import java.util.regex.Pattern;

/** Character tests and scanning helpers for layouts, which never run past either end of a line. */
public final class Chars {
  private static final Pattern CONTROLS = Pattern.compile("\u001B\\[[0-9;?]*[A-Za-z]|[\0\uFEFF]");

  private Chars() {}

  /** Returns the character, or NUL outside the line. */
  static char at(String line, int index) {
    return index >= 0 && index < line.length() ? line.charAt(index) : 0;
  }

  static boolean isDigit(char c) {
    return c >= '0' && c <= '9';
  }

  static boolean isLetter(char c) {
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z');
  }

  static int skipDigits(String line, int from) {
    int i = from;
    while (isDigit(at(line, i))) {
      i++;
    }
    return i;
  }

  static int skipLetters(String line, int from) {
    int i = from;
    while (isLetter(at(line, i))) {
      i++;
    }
    return i;
  }

  /** Skips the letters of any script. */
  static int skipWord(String line, int from) {
    int i = from;
    while (Character.isLetter(at(line, i))) {
      i++;
    }
    return i;
  }

  /** Skips any of the given characters. */
  static int skip(String line, int from, String characters) {
    int i = from;
    while (i < line.length() && characters.indexOf(line.charAt(i)) >= 0) {
      i++;
    }
    return i;
  }

  /** Whether a line begins as a continuation does. One space may be the padding of a level. */
  public static boolean isIndented(String line) {
    return line.startsWith("\t") || line.startsWith("  ");
  }

  /** Drops colour codes, byte order marks and the NULs that a truncated file is padded with. */
  public static String withoutControls(String line) {
    for (int i = 0; i < line.length(); i++) {
      char c = line.charAt(i);
      if (c == '\u001B' || c == 0 || c == '\uFEFF') {
        return CONTROLS.matcher(line).replaceAll("");
      }
    }
    return line;
  }
}
