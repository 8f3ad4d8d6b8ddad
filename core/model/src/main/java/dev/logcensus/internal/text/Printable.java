package dev.logcensus.internal.text;

/** Escapes log text so that it cannot control the terminal or page that shows it. */
public final class Printable {
  private Printable() {}

  /**
   * Returns the text on one line. Control characters, marks that reorder or hide text, and halves
   * of surrogate pairs become the escapes that Java and JSON share.
   */
  public static String of(String text) {
    if (text.codePoints().noneMatch(Printable::needsEscape)) {
      return text;
    }
    StringBuilder out = new StringBuilder(text.length() + 16);
    text.codePoints().forEach(codePoint -> append(codePoint, out));
    return out.toString();
  }

  private static void append(int codePoint, StringBuilder out) {
    if (!needsEscape(codePoint)) {
      out.appendCodePoint(codePoint);
      return;
    }
    for (char c : Character.toChars(codePoint)) {
      out.append(
          switch (c) {
            case '\n' -> "\\n";
            case '\r' -> "\\r";
            case '\t' -> "\\t";
            default -> "\\u%04x".formatted((int) c);
          });
    }
  }

  private static boolean needsEscape(int codePoint) {
    return switch (Character.getType(codePoint)) {
      case Character.CONTROL,
          Character.SURROGATE,
          Character.LINE_SEPARATOR,
          Character.PARAGRAPH_SEPARATOR ->
          true;
      // The two joiners are part of the spelling of several scripts, and of emoji.
      case Character.FORMAT -> codePoint != 0x200c && codePoint != 0x200d;
      default -> false;
    };
  }

  /** Quotes a word for a POSIX shell, unless it needs no quotes. */
  public static String shellWord(String word) {
    return word.matches("[\\w@%+=:,./-]+") ? word : "'" + word.replace("'", "'\\''") + "'";
  }
}
