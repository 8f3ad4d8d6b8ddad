package dev.logcensus.internal.text;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

/**
 * Measures the stack trace in an event as it was written, in plain text or in JSON. It reads only
 * what comes before the first frame and after the last one.
 */
public final class TraceSize {
  /** Shows bytes as characters, without a copy. The marks of a trace are all ASCII. */
  @SuppressWarnings("ArrayRecordComponent") // nothing compares it
  private record Bytes(byte[] bytes, int from, int length) implements CharSequence {
    @Override
    public char charAt(int index) {
      return (char) (bytes[from + index] & 0xff);
    }

    @Override
    public CharSequence subSequence(int start, int end) {
      return new Bytes(bytes, from + start, end - start);
    }

    @Override
    public String toString() {
      return new String(bytes, from, length, ISO_8859_1);
    }
  }

  private TraceSize() {}

  /** See {@link #in(CharSequence, String)}. */
  public static int in(byte[] bytes, int from, int to, String exception) {
    return in(new Bytes(bytes, from, to - from), exception);
  }

  /**
   * Returns the length from the name of the exception to the end of the last frame, or 0 if the
   * text has no frame.
   */
  public static int in(CharSequence event, String exception) {
    int first = 0;
    while (first < event.length() && !isIndented(event, first, "at ")) {
      first++;
    }
    if (first == event.length()) {
      return ofFrameObjects(event, exception);
    }
    int last = event.length() - 1;
    while (!isIndented(event, last, "at ") && !isIndented(event, last, "... ")) {
      last--;
    }
    return endOfLine(event, last) - startOfTrace(event, first, exception);
  }

  /** Logback's JsonEncoder and Log4j's JsonLayout write an array with an object for each frame. */
  private static int ofFrameObjects(CharSequence event, String exception) {
    for (int at = 0; at < event.length(); at++) {
      if (has(event, at, "\"stepArray\":[{") || has(event, at, "\"extendedStackTrace\"")) {
        int end = event.length();
        while (end > at && event.charAt(end - 1) != ']') {
          end--;
        }
        return end - startOfTrace(event, at, exception);
      }
    }
    return 0;
  }

  private static int startOfTrace(CharSequence event, int firstFrame, String exception) {
    int start = firstFrame;
    while (start >= 0 && !has(event, start, exception)) {
      start--;
    }
    // A layout may shorten the name, or begin with the root cause.
    return start < 0 ? firstFrame : start;
  }

  private static boolean isIndented(CharSequence text, int at, String word) {
    return has(text, at, word)
        && (has(text, at - 1, "\t") || has(text, at - 2, "\\t") || has(text, at - 2, "  "));
  }

  private static int endOfLine(CharSequence text, int from) {
    for (int at = from; at < text.length(); at++) {
      if (text.charAt(at) == '"') {
        return at;
      }
      if (text.charAt(at) == '\n' || has(text, at - 1, "\\n")) {
        return at + 1;
      }
    }
    return text.length();
  }

  private static boolean has(CharSequence text, int at, String word) {
    if (at < 0 || at + word.length() > text.length()) {
      return false;
    }
    for (int i = 0; i < word.length(); i++) {
      if (text.charAt(at + i) != word.charAt(i)) {
        return false;
      }
    }
    return true;
  }
}
