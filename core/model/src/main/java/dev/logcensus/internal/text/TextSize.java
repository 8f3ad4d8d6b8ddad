package dev.logcensus.internal.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.charset.Charset;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Measures how many bytes a text takes in a log file. */
public final class TextSize {
  /** By the name of a charset, whether it has one byte for each character of ASCII. */
  private static final Map<String, Boolean> IS_NARROW = new ConcurrentHashMap<>();

  private static final ThreadLocal<char[]> CHUNK = ThreadLocal.withInitial(() -> new char[256]);

  private TextSize() {}

  /** Returns the number of bytes in a charset. Only rare ones and rare text need a copy. */
  public static long in(Charset charset, CharSequence text) {
    long inUtf8 = utf8(text);
    return charset.equals(UTF_8) || (inUtf8 == text.length() && isNarrow(charset))
        ? inUtf8
        : text.toString().getBytes(charset).length;
  }

  /** Returns the size of what a layout has made, which is text or its bytes. */
  public static long ofWritten(Charset charset, @Nullable Object written) {
    return written instanceof byte[] bytes
        ? bytes.length
        : written instanceof CharSequence text ? in(charset, text) : 0;
  }

  /** Returns the number of bytes in UTF-8, worked out with no allocation. */
  public static long utf8(CharSequence text) {
    int length = text.length();
    int allBits = text instanceof StringBuilder builder ? allBitsOf(builder) : allBitsOf(text);
    return allBits < 0x80 ? length : length + bytesBeyondOneEach(text);
  }

  private static int allBitsOf(CharSequence text) {
    int allBits = 0;
    for (int i = 0; i < text.length(); i++) {
      allBits |= text.charAt(i);
    }
    return allBits;
  }

  /**
   * A layout's builder is read deep in a log call, where the compiler may no longer inline {@code
   * charAt}. A loop over a copy makes no call for each character.
   */
  private static int allBitsOf(StringBuilder text) {
    char[] chunk = CHUNK.get();
    int allBits = 0;
    for (int from = 0; from < text.length(); from += chunk.length) {
      int count = Math.min(chunk.length, text.length() - from);
      text.getChars(from, from + count, chunk, 0);
      for (int i = 0; i < count; i++) {
        allBits |= chunk[i];
      }
    }
    return allBits;
  }

  private static boolean isNarrow(Charset charset) {
    Boolean known = IS_NARROW.get(charset.name());
    if (known == null) {
      known = "a".getBytes(charset).length == 1;
      IS_NARROW.put(charset.name(), known);
    }
    return known;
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
