package dev.logcensus.internal.text;

/** The size of text in a log file. */
public final class TextSize {
  private static final int EXAMINED = 1024;

  private TextSize() {}

  /** UTF-8 bytes, with no allocation: exact for short or ASCII text, else from an even sample. */
  public static long utf8(CharSequence text) {
    int length = text.length();
    // An odd step does not fall in with text that alternates.
    int step = length / EXAMINED | 1;
    long extra = 0;
    for (int i = 0; i >= 0 && i < length; i += step) {
      char c = text.charAt(i);
      if (c >= 0x80) {
        extra += c < 0x800 || Character.isSurrogate(c) ? 1 : 2;
      }
    }
    return length + extra * step;
  }
}
