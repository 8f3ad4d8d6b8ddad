package dev.logcensus.internal.text;

/** Measures how many bytes a text takes in a UTF-8 log file. */
public final class TextSize {
  private TextSize() {}

  /** Returns the number of bytes in UTF-8, worked out with no allocation. */
  public static long utf8(CharSequence text) {
    int length = text.length();
    int allBits = 0;
    for (int i = 0; i < length; i++) {
      allBits |= text.charAt(i);
    }
    return allBits < 0x80 ? length : length + bytesBeyondOneEach(text);
  }

  private static long bytesBeyondOneEach(CharSequence text) {
    long extra = 0;
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      if (c >= 0x80) {
        extra += c < 0x800 || Character.isSurrogate(c) ? 1 : 2;
      }
    }
    return extra;
  }
}
